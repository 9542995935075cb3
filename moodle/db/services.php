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

/**
 * The plugin's functions, and the service that holds all that Comarker calls.
 *
 * @package    local_comarker
 * @copyright  2026 Comarker contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

defined('MOODLE_INTERNAL') || die();

$functions = [
    'local_comarker_get_access' => [
        'classname' => local_comarker\external\get_access::class,
        'description' => 'List the assignments and quizzes of a course that one person may grade.',
        'type' => 'read',
        'capabilities' => 'moodle/role:review',
    ],
    'local_comarker_get_essay_answers' => [
        'classname' => local_comarker\external\get_essay_answers::class,
        'description' => 'List the essay answers of the finished attempts at a quiz.',
        'type' => 'read',
        'capabilities' => 'mod/quiz:grade',
    ],
    'local_comarker_get_quiz' => [
        'classname' => local_comarker\external\get_quiz::class,
        'description' => 'Describe a quiz and its essay questions.',
        'type' => 'read',
        'capabilities' => 'mod/quiz:grade',
    ],
    'local_comarker_mark_essay' => [
        'classname' => local_comarker\external\mark_essay::class,
        'description' => 'Give one essay answer a mark and a comment.',
        'type' => 'write',
        'capabilities' => 'mod/quiz:grade',
    ],
    'local_comarker_watch' => [
        'classname' => local_comarker\external\watch::class,
        'description' => 'Have an address told when work is handed in to an assignment or a quiz.',
        'type' => 'write',
        'capabilities' => 'mod/assign:grade, mod/quiz:grade',
    ],
];

$services = [
    'Comarker' => [
        'shortname' => 'local_comarker',
        'enabled' => 1,
        'restrictedusers' => 1,
        'downloadfiles' => 1,
        'uploadfiles' => 0,
        'functions' => [
            'core_enrol_get_enrolled_users',
            'core_grading_get_definitions',
            'core_grading_get_gradingform_instances',
            'core_group_get_activity_allowed_groups',
            'core_group_get_activity_groupmode',
            'core_webservice_get_site_info',
            'gradereport_user_get_grade_items',
            'mod_assign_get_assignments',
            'mod_assign_get_grades',
            'mod_assign_get_submission_status',
            'mod_assign_get_submissions',
            'mod_assign_get_user_flags',
            'mod_assign_list_participants',
            'mod_assign_save_grade',
            ...array_keys($functions),
        ],
    ],
];
