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

use core\lock\lock_config;
use core_external\external_api;
use core_external\external_function_parameters;
use core_external\external_single_structure;
use core_external\external_value;
use mod_quiz\event\question_manually_graded;
use mod_quiz\quiz_attempt;
use moodle_exception;

/**
 * Gives one essay answer a mark and a comment, as the manual grading form does.
 *
 * @package    local_comarker
 * @copyright  2026 Comarker contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class mark_essay extends external_api {
    /** @var int How many seconds to wait for another call on the same attempt. */
    private const LOCK_WAIT = 10;

    /**
     * Describes the parameters.
     *
     * @return external_function_parameters
     */
    public static function execute_parameters(): external_function_parameters {
        return new external_function_parameters([
            'attemptid' => new external_value(PARAM_INT, 'The attempt'),
            'slot' => new external_value(PARAM_INT, 'The place of the question in the attempt'),
            'sequencecheck' => new external_value(PARAM_INT, 'As last read. An answer that was marked since is left alone'),
            'comment' => new external_value(PARAM_RAW, 'The comment, as HTML'),
            'mark' => new external_value(PARAM_FLOAT, 'The mark. Without one, the answer needs grading again', VALUE_DEFAULT, null),
        ]);
    }

    /**
     * Marks the answer, and brings the attempt's total and the gradebook up to date.
     *
     * @param int $attemptid
     * @param int $slot
     * @param int $sequencecheck
     * @param string $comment
     * @param float|null $mark
     * @return array
     */
    public static function execute(int $attemptid, int $slot, int $sequencecheck, string $comment, ?float $mark = null): array {
        global $CFG;
        require_once($CFG->dirroot . '/mod/quiz/locallib.php');

        self::validate_parameters(self::execute_parameters(), compact('attemptid', 'slot', 'sequencecheck', 'comment', 'mark'));
        // The total is worked out from the attempt as it was loaded, so two marks must not overlap.
        $lock = lock_config::get_lock_factory('local_comarker')->get_lock("attempt_$attemptid", self::LOCK_WAIT);
        if (!$lock) {
            throw new moodle_exception('locktimeout');
        }
        try {
            $attempt = quiz_attempt::create($attemptid);
            self::check($attempt, $slot, $sequencecheck, $mark);
            self::save($attempt, $slot, $comment, $mark);
            return ['sequencecheck' => $attempt->get_question_attempt($slot)->get_sequence_check_count()];
        } finally {
            $lock->release();
        }
    }

    /**
     * Throws unless the caller may give this answer this mark now.
     *
     * @param quiz_attempt $attempt
     * @param int $slot
     * @param int $sequencecheck
     * @param float|null $mark
     */
    private static function check(quiz_attempt $attempt, int $slot, int $sequencecheck, ?float $mark): void {
        $context = $attempt->get_quizobj()->get_context();
        self::validate_context($context);
        require_capability('mod/quiz:grade', $context);
        if (!groups_user_groups_visible($attempt->get_course(), $attempt->get_userid(), $attempt->get_cm())) {
            throw new moodle_exception('notingroup');
        }
        $isessay = in_array($slot, $attempt->get_slots()) && $attempt->get_question_type_name($slot) === 'essay';
        if (!$isessay || $attempt->get_state() !== quiz_attempt::FINISHED) {
            throw new moodle_exception('notanessay', 'local_comarker');
        }
        $answer = $attempt->get_question_attempt($slot);
        if ($answer->get_sequence_check_count() !== $sequencecheck) {
            throw new moodle_exception('changedmeanwhile', 'local_comarker');
        }
        if ($mark !== null && ($mark < 0 || $mark > $answer->get_max_mark())) {
            throw new moodle_exception('markoutofrange', 'local_comarker');
        }
    }

    /**
     * Saves the mark, and logs it as mod/quiz/comment.php does.
     *
     * @param quiz_attempt $attempt
     * @param int $slot
     * @param string $comment
     * @param float|null $mark
     */
    private static function save(quiz_attempt $attempt, int $slot, string $comment, ?float $mark): void {
        $answer = $attempt->get_question_attempt($slot);
        $answer->manual_grade($comment, $mark === null ? '' : number_format($mark, 7, '.', ''), FORMAT_HTML);
        // With no further actions to process, this stores the step, the attempt's total and the final grade together.
        $attempt->process_submitted_actions(time(), false, ['slots' => '']);
        question_manually_graded::create([
            'objectid' => $answer->get_question_id(),
            'courseid' => $attempt->get_courseid(),
            'context' => $attempt->get_quizobj()->get_context(),
            'other' => ['quizid' => $attempt->get_quizid(), 'attemptid' => $attempt->get_attemptid(), 'slot' => $slot],
        ])->trigger();
    }

    /**
     * Describes the result.
     *
     * @return external_single_structure
     */
    public static function execute_returns(): external_single_structure {
        return new external_single_structure([
            'sequencecheck' => new external_value(PARAM_INT, 'What the next call on this answer must give'),
        ]);
    }
}
