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

namespace local_comarker\external;

use core_external\external_api;
use core_external\external_function_parameters;
use core_external\external_value;

/**
 * Has an address told when work is handed in to an assignment or a quiz.
 *
 * @package    local_comarker
 * @copyright  2026 Comarker contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class watch extends external_api {
    /**
     * Describes the parameters.
     *
     * @return external_function_parameters
     */
    public static function execute_parameters(): external_function_parameters {
        return new external_function_parameters([
            'cmid' => new external_value(PARAM_INT, 'The course module'),
            'url' => new external_value(PARAM_URL, 'Where to post. The site\'s HTTP security settings apply to it'),
        ]);
    }

    /**
     * Replaces any earlier address for the activity.
     *
     * @param int $cmid
     * @param string $url
     */
    public static function execute(int $cmid, string $url): void {
        global $DB;

        self::validate_parameters(self::execute_parameters(), ['cmid' => $cmid, 'url' => $url]);
        [, $cm] = get_course_and_cm_from_cmid($cmid);
        self::validate_context($cm->context);
        if (!in_array($cm->modname, ['assign', 'quiz']) || !preg_match('~^https?://~', $url)) {
            throw new \invalid_parameter_exception('Give an assignment or a quiz, and a web address.');
        }
        require_capability("mod/$cm->modname:grade", $cm->context);

        if ($DB->record_exists('local_comarker_watch', ['cmid' => $cmid])) {
            $DB->set_field('local_comarker_watch', 'url', $url, ['cmid' => $cmid]);
        } else {
            $DB->insert_record('local_comarker_watch', ['cmid' => $cmid, 'url' => $url]);
        }
    }

    /**
     * There is no result.
     *
     * @return null
     */
    public static function execute_returns() {
        return null;
    }
}
