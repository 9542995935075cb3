/** The counts cover a whole LMS, so they are read seldom. */
export const POLL = { refetchInterval: 60_000 };
