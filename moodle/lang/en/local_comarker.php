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
 * English strings.
 *
 * @package    local_comarker
 * @copyright  2026 Comarker contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

$string['accountfirstname'] = 'Comarker';
$string['accountlastname'] = '(marking tool)';
$string['changedmeanwhile'] = 'This answer has been marked since it was read.';
$string['connect'] = 'Connect Comarker';
$string['connectintro'] = 'This switches on web services and the REST protocol, makes an account that can read and grade assignments and quizzes in every course, and gives you its token. Any earlier token of that account stops working. Teachers reach through Comarker only what they may grade here.';
$string['createtoken'] = 'Create the token';
$string['markoutofrange'] = 'The mark is outside the question\'s range.';
$string['notanessay'] = 'This is not an essay question of a finished attempt.';
$string['noticefailed'] = 'Comarker could not be told of new work, and will find it when it next looks: {$a}';
$string['pluginname'] = 'Comarker';
$string['privacy:metadata:comarker'] = 'The site\'s Comarker server reads quiz attempts, so that their essays can be marked there.';
$string['privacy:metadata:comarker:answer'] = 'The text and files of each essay answer.';
$string['privacy:metadata:comarker:mark'] = 'The mark and comment that the answer has.';
$string['privacy:metadata:comarker:timefinish'] = 'When the attempt was finished.';
$string['privacy:metadata:comarker:userid'] = 'The ID of the student.';
$string['roledescription'] = 'Lets Comarker read assignments and quizzes, and grade them.';
$string['sendnotice'] = 'Tell Comarker of new work';
$string['tokencreated'] = 'Copy this token now, as it is not shown again. On Comarker\'s server, run "comarker platform connect" with this site\'s name there, and paste the token when it asks.';
