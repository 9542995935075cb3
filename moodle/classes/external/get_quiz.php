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
use core_external\external_multiple_structure;
use core_external\external_single_structure;
use core_external\external_value;
use mod_quiz\question\bank\qbank_helper;
use mod_quiz\quiz_settings;

/**
 * Describes a quiz and its essay questions.
 *
 * @package    local_comarker
 * @copyright  2026 Comarker contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class get_quiz extends external_api {
    /**
     * Describes the parameters.
     *
     * @return external_function_parameters
     */
    public static function execute_parameters(): external_function_parameters {
        return new external_function_parameters(['quizid' => new external_value(PARAM_INT, 'The quiz')]);
    }

    /**
     * Gives the essays in the quiz's slots, and then those that attempts have drawn at random.
     *
     * @param int $quizid
     * @return array
     */
    public static function execute(int $quizid): array {
        global $CFG, $DB;
        require_once($CFG->dirroot . '/mod/quiz/locallib.php');

        self::validate_parameters(self::execute_parameters(), ['quizid' => $quizid]);
        $quiz = quiz_settings::create($quizid);
        $context = $quiz->get_context();
        self::validate_context($context);
        require_capability('mod/quiz:grade', $context);

        $drawn = $DB->get_records_sql(
            "SELECT q.id AS questionid, q.qtype, qv.questionbankentryid, MAX(qa.maxmark) AS maxmark
               FROM {quiz_attempts} a
               JOIN {question_attempts} qa ON qa.questionusageid = a.uniqueid
               JOIN {question} q ON q.id = qa.questionid
               JOIN {question_versions} qv ON qv.questionid = q.id
              WHERE a.quiz = :quizid AND a.preview = 0 AND q.qtype = 'essay'
           GROUP BY q.id, q.qtype, qv.questionbankentryid
           ORDER BY q.id DESC",
            ['quizid' => $quizid],
        );
        $questions = [];
        foreach ([...qbank_helper::get_question_structure($quizid, $context), ...$drawn] as $row) {
            if ($row->qtype !== 'essay' || $row->maxmark <= 0 || isset($questions[$row->questionbankentryid])) {
                continue;
            }
            $question = \question_bank::load_question($row->questionid);
            $options = ['context' => $context, 'filter' => false];
            $questions[$row->questionbankentryid] = [
                'entryid' => $row->questionbankentryid,
                'text' => self::as_html($question->questiontext, $question->questiontextformat, $options),
                'graderinfo' => self::as_html($question->graderinfo, $question->graderinfoformat, $options),
                'maxmark' => (float) $row->maxmark,
            ];
        }
        return [
            'cmid' => $quiz->get_cmid(),
            'courseid' => $quiz->get_courseid(),
            'name' => $quiz->get_quiz_name(),
            'timeclose' => $quiz->get_quiz()->timeclose,
            'questions' => array_values($questions),
        ];
    }

    /**
     * Gives a text as HTML, without the links to its files.
     *
     * @param string|null $text
     * @param int $format
     * @param array $options
     * @return string
     */
    private static function as_html(?string $text, int $format, array $options): string {
        return format_text(str_replace('@@PLUGINFILE@@/', '', $text ?? ''), $format, $options);
    }

    /**
     * Describes the result.
     *
     * @return external_single_structure
     */
    public static function execute_returns(): external_single_structure {
        return new external_single_structure([
            'cmid' => new external_value(PARAM_INT, 'The course module'),
            'courseid' => new external_value(PARAM_INT, 'The course'),
            'name' => new external_value(PARAM_RAW, 'The name of the quiz'),
            'timeclose' => new external_value(PARAM_INT, 'When it closes, or 0'),
            'questions' => new external_multiple_structure(new external_single_structure([
                'entryid' => new external_value(PARAM_INT, 'The question bank entry, which all versions of a question share'),
                'text' => new external_value(PARAM_RAW, 'The question, as HTML'),
                'graderinfo' => new external_value(PARAM_RAW, 'The information for graders, as HTML'),
                'maxmark' => new external_value(PARAM_FLOAT, 'What it is marked out of'),
            ])),
        ]);
    }
}
