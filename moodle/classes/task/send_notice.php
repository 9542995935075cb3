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

namespace local_comarker\task;

use core\task\adhoc_task;
use curl;

/**
 * Tells Comarker that an activity has new work. The notice holds nothing else.
 *
 * @package    local_comarker
 * @copyright  2026 Comarker contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class send_notice extends adhoc_task {
    #[\Override]
    public function get_name(): string {
        return get_string('sendnotice', 'local_comarker');
    }

    #[\Override]
    public function execute(): void {
        global $CFG, $DB;
        require_once($CFG->libdir . '/filelib.php');

        $watch = $DB->get_record('local_comarker_watch', ['cmid' => $this->get_custom_data()->cmid]);
        if (!$watch) {
            return;
        }
        $curl = new curl();
        $curl->post($watch->url, '', ['CURLOPT_TIMEOUT' => 10, 'CURLOPT_FOLLOWLOCATION' => 0]);
        $status = (int) ($curl->get_info()['http_code'] ?? 0);
        if ($status === 410) {
            $DB->delete_records('local_comarker_watch', ['id' => $watch->id]);
        } else if ($status !== 202) {
            // Comarker also polls, so a notice that is lost only delays the work.
            mtrace(get_string('noticefailed', 'local_comarker', $curl->error ?: $status));
        }
    }
}
