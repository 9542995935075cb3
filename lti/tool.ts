export const TOOL_NAME = "Comarker";
export const TOOL_DESCRIPTION = "Marks short answers and essays together with the instructor.";

export function toolUrls(publicUrl: string) {
  return {
    loginUrl: `${publicUrl}/lti/login`,
    launchUrl: `${publicUrl}/lti/launch`,
    keysUrl: `${publicUrl}/lti/keys`,
    registerUrl: `${publicUrl}/lti/register`,
  };
}

/** A link that opens one submission when the LMS launches it. */
export function reviewUrl(publicUrl: string, submissionId: string): string {
  return `${toolUrls(publicUrl).launchUrl}?submission=${submissionId}`;
}
