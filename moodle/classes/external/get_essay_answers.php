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
use core_external\external_files;
use core_external\external_function_parameters;
use core_external\external_multiple_structure;
use core_external\external_single_structure;
use core_external\external_value;
use mod_quiz\quiz_attempt;
use mod_quiz\quiz_settings;
use question_attempt;

/**
 * Lists the essay answers of the finished attempts at a quiz, a page at a time.
 *
 * @package    local_comarker
 * @copyright  2026 Comarker contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class get_essay_answers extends external_api {
    /** @var int How many attempts one call gives. */
    private const PAGE_SIZE = 50;

    /**
     * Describes the parameters.
     *
     * @return external_function_parameters
     */
    public static function execute_parameters(): external_function_parameters {
        return new external_function_parameters([
            'quizid' => new external_value(PARAM_INT, 'The quiz'),
            'since' => new external_value(PARAM_INT, 'Only attempts that changed at or after this time', VALUE_DEFAULT, 0),
            'afterid' => new external_value(PARAM_INT, 'The last attempt of the page before', VALUE_DEFAULT, 0),
            'attemptid' => new external_value(PARAM_INT, 'Only this attempt', VALUE_DEFAULT, 0),
        ]);
    }

    /**
     * Lists the attempts in the order of their ids.
     *
     * @param int $quizid
     * @param int $since
     * @param int $afterid
     * @param int $attemptid
     * @return array
     */
    public static function execute(int $quizid, int $since = 0, int $afterid = 0, int $attemptid = 0): array {
        global $CFG, $DB;
        require_once($CFG->dirroot . '/mod/quiz/locallib.php');
        require_once($CFG->libdir . '/gradelib.php');

        $params = self::validate_parameters(self::execute_parameters(), compact('quizid', 'since', 'afterid', 'attemptid'));
        $quiz = quiz_settings::create($quizid);
        self::validate_context($quiz->get_context());
        require_capability('mod/quiz:grade', $quiz->get_context());

        $where = 'quiz = :quizid AND preview = 0 AND state = :state AND timemodified >= :since AND id > :afterid';
        if ($attemptid) {
            $where .= ' AND id = :attemptid';
        }
        $params['state'] = quiz_attempt::FINISHED;
        $rows = $DB->get_records_select('quiz_attempts', $where, $params, 'id', '*', 0, self::PAGE_SIZE);
        $grades = grade_get_grades($quiz->get_courseid(), 'mod', 'quiz', $quizid, array_column($rows, 'userid'));

        $attempts = [];
        foreach ($rows as $row) {
            if (!groups_user_groups_visible($quiz->get_course(), $row->userid, $quiz->get_cm())) {
                continue;
            }
            $usage = \question_engine::load_questions_usage_by_activity($row->uniqueid);
            $essays = [];
            foreach ($usage->get_attempt_iterator() as $answer) {
                if ($answer->get_question(false)->get_type_name() === 'essay' && $answer->get_max_mark() > 0) {
                    $essays[] = self::describe($answer, $quiz->get_context()->id);
                }
            }
            $grade = $grades->items[0]->grades[$row->userid] ?? null;
            $attempts[] = [
                'id' => $row->id,
                'userid' => $row->userid,
                'timefinish' => $row->timefinish,
                'timemodified' => $row->timemodified,
                'gradeheld' => !empty($grade->locked) || !empty($grade->overridden),
                'essays' => $essays,
            ];
        }
        return ['attempts' => $attempts, 'next' => count($rows) === self::PAGE_SIZE ? array_key_last($rows) : 0];
    }

    /**
     * Describes one answer.
     *
     * @param question_attempt $answer
     * @param int $contextid
     * @return array
     */
    private static function describe(question_attempt $answer, int $contextid): array {
        $files = [];
        foreach ($answer->get_last_qt_files('attachments', $contextid) as $file) {
            $files[] = [
                'filename' => $file->get_filename(),
                'filesize' => $file->get_filesize(),
                'timemodified' => $file->get_timemodified(),
                'fileurl' => \moodle_url::make_webservice_pluginfile_url(
                    $contextid,
                    'question',
                    $file->get_filearea(),
                    "{$answer->get_usage_id()}/{$answer->get_slot()}/{$file->get_itemid()}",
                    $file->get_filepath(),
                    $file->get_filename(),
                )->out(false),
            ];
        }
        [$comment, $commentformat] = $answer->get_manual_comment();
        return [
            'entryid' => $answer->get_question(false)->questionbankentryid,
            'slot' => $answer->get_slot(),
            'text' => (string) $answer->get_last_qt_var('answer', ''),
            'format' => (int) $answer->get_last_qt_var('answerformat', FORMAT_PLAIN),
            'files' => $files,
            'unanswered' => $answer->get_state()->is_gave_up(),
            'mark' => $answer->get_mark(),
            'maxmark' => $answer->get_max_mark(),
            'comment' => (string) $comment,
            'commentformat' => (int) ($commentformat ?? FORMAT_HTML),
            'sequencecheck' => $answer->get_sequence_check_count(),
        ];
    }

    /**
     * Describes the result.
     *
     * @return external_single_structure
     */
    public static function execute_returns(): external_single_structure {
        $essay = new external_single_structure([
            'entryid' => new external_value(PARAM_INT, 'The question bank entry'),
            'slot' => new external_value(PARAM_INT, 'Its place in the attempt'),
            'text' => new external_value(PARAM_RAW, 'The answer, as it was typed'),
            'format' => new external_value(PARAM_INT, 'The format of the answer'),
            'files' => new external_files('The attachments'),
            'unanswered' => new external_value(PARAM_BOOL, 'Whether it was left blank, and so needs no mark'),
            'mark' => new external_value(PARAM_FLOAT, 'Its mark, or null'),
            'maxmark' => new external_value(PARAM_FLOAT, 'What it is marked out of'),
            'comment' => new external_value(PARAM_RAW, 'The latest comment'),
            'commentformat' => new external_value(PARAM_INT, 'The format of the comment'),
            'sequencecheck' => new external_value(PARAM_INT, 'Rises each time that it is marked'),
        ]);
        return new external_single_structure([
            'attempts' => new external_multiple_structure(new external_single_structure([
                'id' => new external_value(PARAM_INT, 'The attempt'),
                'userid' => new external_value(PARAM_INT, 'The student'),
                'timefinish' => new external_value(PARAM_INT, 'When it was finished'),
                'timemodified' => new external_value(PARAM_INT, 'When it last changed'),
                'gradeheld' => new external_value(PARAM_BOOL, 'Whether the gradebook cell is locked or overridden'),
                'essays' => new external_multiple_structure($essay),
            ])),
            'next' => new external_value(PARAM_INT, 'The afterid of the next page, or 0 if there is none'),
        ]);
    }
}
