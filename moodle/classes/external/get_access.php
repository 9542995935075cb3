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

use core\context\course;
use core_external\external_api;
use core_external\external_function_parameters;
use core_external\external_multiple_structure;
use core_external\external_single_structure;
use core_external\external_value;

/**
 * Lists the assignments and quizzes of a course that one person may grade.
 *
 * @package    local_comarker
 * @copyright  2026 Comarker contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class get_access extends external_api {
    /**
     * Describes the parameters.
     *
     * @return external_function_parameters
     */
    public static function execute_parameters(): external_function_parameters {
        return new external_function_parameters([
            'courseid' => new external_value(PARAM_INT, 'The course'),
            'userid' => new external_value(PARAM_INT, 'The person'),
        ]);
    }

    /**
     * Lists them in the course's order.
     *
     * @param int $courseid
     * @param int $userid
     * @return array
     */
    public static function execute(int $courseid, int $userid): array {
        self::validate_parameters(self::execute_parameters(), ['courseid' => $courseid, 'userid' => $userid]);
        $context = course::instance($courseid);
        self::validate_context($context);
        require_capability('moodle/role:review', $context);

        $user = \core_user::get_user($userid);
        if (!$user || !can_access_course(get_course($courseid), $user, '', true)) {
            return [];
        }
        $activities = [];
        foreach (get_fast_modinfo($courseid, $userid)->get_cms() as $cm) {
            if (!in_array($cm->modname, ['assign', 'quiz']) || !$cm->uservisible) {
                continue;
            }
            if (has_capability("mod/$cm->modname:grade", $cm->context, $userid)) {
                $activities[] = [
                    'cmid' => $cm->id,
                    'modname' => $cm->modname,
                    'instance' => $cm->instance,
                    'name' => $cm->name,
                    'canallocate' => has_capability('mod/assign:manageallocations', $cm->context, $userid),
                ];
            }
        }
        return $activities;
    }

    /**
     * Describes the result.
     *
     * @return external_multiple_structure
     */
    public static function execute_returns(): external_multiple_structure {
        return new external_multiple_structure(new external_single_structure([
            'cmid' => new external_value(PARAM_INT, 'The course module'),
            'modname' => new external_value(PARAM_PLUGIN, 'assign or quiz'),
            'instance' => new external_value(PARAM_INT, 'The assignment or quiz'),
            'name' => new external_value(PARAM_RAW, 'Its name'),
            'canallocate' => new external_value(PARAM_BOOL, 'Whether they see students who are allocated to other markers'),
        ]));
    }
}
