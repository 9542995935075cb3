function submitAtOnce(form: HTMLFormElement | null) {
  form?.submit();
}

/** LTI Deep Linking 2.0, section 2.3: the browser carries the response back to the LMS. */
export function DeepLinkForm({ link }: { link: { returnUrl: string; jwt: string } }) {
  return (
    <form method="post" action={link.returnUrl} ref={submitAtOnce} hidden>
      <input type="hidden" name="JWT" value={link.jwt} />
    </form>
  );
}
