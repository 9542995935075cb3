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
 * Lets an administrator make the token that Comarker uses.
 *
 * @package    local_comarker
 * @copyright  2026 Comarker contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

use local_comarker\service_account;

require(__DIR__ . '/../../config.php');
require_once($CFG->libdir . '/adminlib.php');

admin_externalpage_setup('local_comarker_connect');

$token = null;
if (optional_param('create', false, PARAM_BOOL) && data_submitted()) {
    require_sesskey();
    $token = service_account::create_token();
}

echo $OUTPUT->header();
echo $OUTPUT->heading(get_string('connect', 'local_comarker'));
if ($token === null) {
    echo html_writer::tag('p', get_string('connectintro', 'local_comarker'));
    $url = new moodle_url($PAGE->url, ['create' => 1]);
    echo $OUTPUT->single_button($url, get_string('createtoken', 'local_comarker'), 'post', ['type' => 'primary']);
} else {
    echo html_writer::tag('p', get_string('tokencreated', 'local_comarker'));
    echo html_writer::tag('pre', s($token), ['id' => 'local-comarker-token']);
}
echo $OUTPUT->footer();
