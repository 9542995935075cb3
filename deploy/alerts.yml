# Prometheus rules for a scrape job named "comarker". docs/operations.md describes each metric.
# Every process reports the same gauges, so `max` makes one alert of them.
groups:
  - name: comarker
    rules:
      - alert: ComarkerDown
        expr: up{job="comarker"} == 0 or absent(up{job="comarker"})
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: A process, or its database, does not answer. Run `comarker doctor`.

      - alert: ComarkerServerErrors
        expr: >
          sum(rate(comarker_request_seconds_count{status=~"5.."}[10m]))
          / sum(rate(comarker_request_seconds_count[10m])) > 0.01
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: More than one request in a hundred fails. The log says why.

      - alert: ComarkerQueueStalled
        expr: max by (queue) (comarker_queue_age_seconds{queue!~"train|fit|judge"}) > 60
        for: 10m
        labels: { severity: critical }
        annotations:
          summary: Jobs are waiting. Start a worker, or add one.

      - alert: ComarkerJobsFailed
        expr: max by (queue) (comarker_queue_failed) > 0
        labels: { severity: warning }
        annotations:
          summary: A job ran out of retries. The log says why.

      - alert: ComarkerScoringStalled
        expr: max(comarker_stalled_answers) > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Answers wait for a part of the scorer that is down. Run `comarker doctor`.

      - alert: ComarkerScreeningStalled
        expr: max(comarker_unscreened_answers) > 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: Answers have not been read for signs that a writer is at risk. Run `comarker doctor`.

      - alert: ComarkerDeliveriesFailing
        expr: max(comarker_failing_deliveries) > 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: Grades are not reaching a gradebook. The administrator's page has the cause.

      - alert: ComarkerWebhookFailing
        expr: max(comarker_failing_webhooks) > 0
        for: 1h
        labels: { severity: warning }
        annotations:
          summary: A webhook's receiver is not taking events. Its key can read the log of calls.

      # Remove this one if the backups are made with PostgreSQL's own tools.
      - alert: ComarkerBackupOld
        expr: max(comarker_backup_age_seconds) > 26 * 3600
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: No `comarker backup` has been made for over a day.

      - alert: ComarkerDiskLow
        expr: min(comarker_disk_free_bytes) < 2 ^ 30
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: The embedded database has under 1 GB of room.
