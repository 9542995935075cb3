# For `promtool test rules`. Prometheus lists each alert that fires in the series ALERTS.
rule_files: [../../deploy/alerts.yml]
tests:
  - name: a healthy install raises nothing, however long it trains or waits for the judge
    interval: 1m
    input_series:
      - { series: 'up{job="comarker"}', values: 1+0x70 }
      - { series: 'comarker_request_seconds_count{status="200"}', values: 0+1000x70 }
      - { series: 'comarker_request_seconds_count{status="500"}', values: 0+1x70 }
      - { series: 'comarker_queue_age_seconds{queue="train"}', values: 900+0x70 }
      - { series: 'comarker_queue_age_seconds{queue="judge"}', values: 900+0x70 }
      - { series: comarker_unscreened_answers, values: 0+0x55 40+0x15 }
      - { series: 'comarker_queue_age_seconds{queue="score"}', values: 0+0x60 300+0x3 0+0x7 }
      - { series: 'comarker_queue_failed{queue="score"}', values: 0+0x70 }
      - { series: comarker_stalled_answers, values: 0+0x70 }
      - { series: comarker_failing_deliveries, values: 0+0x55 4+0x15 }
      - { series: comarker_failing_webhooks, values: 0+0x70 }
      - { series: comarker_backup_age_seconds, values: 86400+0x70 }
      - { series: comarker_disk_free_bytes, values: 5000000000+0x70 }
    promql_expr_test:
      - expr: count_over_time(ALERTS{alertstate="firing"}[70m])
        eval_time: 70m
        exp_samples: []

  - name: each fault raises its alert, once for all processes
    interval: 1m
    input_series:
      - { series: 'up{job="comarker"}', values: 0+0x70 }
      - { series: 'comarker_request_seconds_count{status="200"}', values: 0+100x70 }
      - { series: 'comarker_request_seconds_count{status="503"}', values: 0+5x70 }
      - { series: 'comarker_queue_age_seconds{queue="score",instance="a"}', values: 300+0x70 }
      - { series: 'comarker_queue_age_seconds{queue="score",instance="b"}', values: 300+0x70 }
      - { series: 'comarker_queue_failed{queue="score"}', values: 1+0x70 }
      - { series: comarker_stalled_answers, values: 3+0x70 }
      - { series: comarker_unscreened_answers, values: 3+0x70 }
      - { series: comarker_failing_deliveries, values: 4+0x70 }
      - { series: comarker_failing_webhooks, values: 1+0x70 }
      - { series: comarker_backup_age_seconds, values: 100000+60x70 }
      - { series: comarker_disk_free_bytes, values: 500000000+0x70 }
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 70m
        exp_samples:
          - { labels: '{alertname="ComarkerDown"}', value: 1 }
          - { labels: '{alertname="ComarkerServerErrors"}', value: 1 }
          - { labels: '{alertname="ComarkerQueueStalled"}', value: 1 }
          - { labels: '{alertname="ComarkerJobsFailed"}', value: 1 }
          - { labels: '{alertname="ComarkerScoringStalled"}', value: 1 }
          - { labels: '{alertname="ComarkerScreeningStalled"}', value: 1 }
          - { labels: '{alertname="ComarkerDeliveriesFailing"}', value: 1 }
          - { labels: '{alertname="ComarkerWebhookFailing"}', value: 1 }
          - { labels: '{alertname="ComarkerBackupOld"}', value: 1 }
          - { labels: '{alertname="ComarkerDiskLow"}', value: 1 }
