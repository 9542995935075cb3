<?php
// This file is part of Moodle - https://moodle.org/
//
// Moodle is free software: you can redistribute it and/or modify
// it under the terms of the GNU General Public License as published by
// the Free Software Foundation, either version 3 of the License, or
// (at your option) any later version.
//
// Moodle is distributed in the hope that it will be useful,
// but WITHOUT ANY WARRANTY; without even the implied warranty of
// MERCHANTABILITY or FITNESS FOR A PARTICULAR PURPOSE.  See the
// GNU General Public License for more details.
//
// You should have received a copy of the GNU General Public License
// along with Moodle.  If not, see <https://www.gnu.org/licenses/>.

namespace local_comarker;

use core\event\base;
use core\task\manager;
use local_comarker\task\send_notice;

/**
 * Hears of new work.
 *
 * @package    local_comarker
 * @copyright  2026 Comarker contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class observer {
    /**
     * Queues a notice, so that no student waits for Comarker. One notice covers all work until it is sent.
     *
     * @param base $event
     */
    public static function work_arrived(base $event): void {
        global $DB;

        $activity = ['cmid' => (int) $event->contextinstanceid];
        if ($DB->record_exists('local_comarker_watch', $activity)) {
            $task = new send_notice();
            $task->set_custom_data($activity);
            manager::queue_adhoc_task($task, true);
        }
    }

    /**
     * Forgets an activity.
     *
     * @param base $event
     */
    public static function activity_deleted(base $event): void {
        global $DB;

        $DB->delete_records('local_comarker_watch', ['cmid' => $event->objectid]);
    }
}
