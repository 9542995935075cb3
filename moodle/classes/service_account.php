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

use core\context\system;
use core_external\util;

/**
 * The account that Comarker acts as, with its role and its token.
 *
 * @package    local_comarker
 * @copyright  2026 Comarker contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class service_account {
    /** @var string The short name of the service and the role, and the account's user name. */
    private const NAME = 'local_comarker';

    /** @var string[] What the service's functions check. */
    private const CAPABILITIES = [
        'gradereport/user:view',
        'mod/assign:grade',
        'mod/assign:manageallocations',
        'mod/assign:showhiddengrader',
        'mod/assign:view',
        'mod/assign:viewgrades',
        'mod/quiz:grade',
        'mod/quiz:view',
        'mod/quiz:viewreports',
        'moodle/course:enrolreview',
        'moodle/course:ignoreavailabilityrestrictions',
        'moodle/course:managegroups',
        'moodle/course:view',
        'moodle/course:viewhiddenactivities',
        'moodle/course:viewhiddencourses',
        'moodle/course:viewhiddengroups',
        'moodle/course:viewhiddensections',
        'moodle/course:viewparticipants',
        'moodle/grade:managegradingforms',
        'moodle/grade:viewall',
        'moodle/grade:viewhidden',
        'moodle/role:review',
        'moodle/site:accessallgroups',
        'moodle/user:viewdetails',
        'webservice/rest:use',
    ];

    /**
     * Makes whatever is missing, and replaces the account's token.
     *
     * @return string
     */
    public static function create_token(): string {
        global $CFG, $DB;

        $context = system::instance();
        require_capability('moodle/site:config', $context);
        set_config('enablewebservices', 1);
        \core\plugininfo\webservice::enable_plugin('rest', 1);

        $userid = self::provide_user();
        role_assign(self::provide_role(), $userid, $context);

        $service = $DB->get_record('external_services', ['shortname' => self::NAME], '*', MUST_EXIST);
        $DB->set_field('external_services', 'enabled', 1, ['id' => $service->id]);
        $holder = ['externalserviceid' => $service->id, 'userid' => $userid];
        if (!$DB->record_exists('external_services_users', $holder)) {
            require_once($CFG->dirroot . '/webservice/lib.php');
            (new \webservice())->add_ws_authorised_user((object) $holder);
        }
        $DB->delete_records('external_tokens', $holder);
        return util::generate_token(EXTERNAL_TOKEN_PERMANENT, $service, $userid, $context, name: 'Comarker');
    }

    /**
     * Finds or makes the account. It has no password, so nobody can log in as it.
     *
     * It is found by its stored id, since anyone might have registered under its name.
     *
     * @return int
     */
    private static function provide_user(): int {
        global $CFG, $DB;
        require_once($CFG->dirroot . '/user/lib.php');

        $userid = (int) get_config('local_comarker', 'userid');
        if ($DB->record_exists('user', ['id' => $userid, 'deleted' => 0])) {
            return $userid;
        }
        $username = self::NAME . '_' . strtolower(random_string(6));
        $userid = user_create_user([
            'username' => $username,
            'auth' => 'webservice',
            'firstname' => get_string('accountfirstname', 'local_comarker'),
            'lastname' => get_string('accountlastname', 'local_comarker'),
            'email' => "$username@example.invalid",
            'emailstop' => 1,
            'confirmed' => 1,
            'policyagreed' => 1,
            'mnethostid' => $CFG->mnet_localhost_id,
        ], false);
        set_config('userid', $userid, 'local_comarker');
        return $userid;
    }

    /**
     * Finds or makes the role, and gives it every capability that it needs.
     *
     * @return int
     */
    private static function provide_role(): int {
        global $DB;

        $roleid = $DB->get_field('role', 'id', ['shortname' => self::NAME]);
        if (!$roleid) {
            $name = get_string('pluginname', 'local_comarker');
            $roleid = create_role($name, self::NAME, get_string('roledescription', 'local_comarker'));
            set_role_contextlevels($roleid, [CONTEXT_SYSTEM, CONTEXT_COURSECAT]);
        }
        foreach (self::CAPABILITIES as $capability) {
            assign_capability($capability, CAP_ALLOW, $roleid, system::instance(), true);
        }
        return $roleid;
    }
}
