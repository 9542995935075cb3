import { useChange } from "../api/queries.js";
import { WithdrawConsentDocument } from "../generated/graphql.js";
import { Button } from "../ui/button.js";
import { ErrorNotice, Notice } from "../ui/notice.js";

export function CanvasConsent({ url, isGiven }: { url: string; isGiven: boolean }) {
  const withdraw = useChange(WithdrawConsentDocument);
  return (
    <div className="stack tight measure">
      <p className={isGiven ? "small muted" : undefined}>
        {isGiven
          ? "Comarker uses Canvas as you. If you disconnect, the activities that you picked wait until you, or another teacher, connect and open them."
          : "Comarker needs your permission to read submissions and to give grades as you. Canvas asks for it in a new window."}
      </p>
      <div className="row">
        <a
          className={`button ${isGiven ? "quiet" : "primary"}`}
          href={url}
          target="_blank"
          rel="noreferrer"
        >
          {isGiven ? "Connect to Canvas again" : "Connect to Canvas"}
        </a>
        {isGiven && (
          <Button variant="quiet" disabled={withdraw.isPending} onClick={() => withdraw.mutate({})}>
            Disconnect
          </Button>
        )}
      </div>
      <ErrorNotice error={withdraw.error} />
      {withdraw.data?.withdrawConsent === false && !isGiven && (
        <Notice tone="caution">
          Comarker has forgotten your permission, but could not tell Canvas. Delete it under
          “Approved Integrations” in your Canvas settings.
        </Notice>
      )}
    </div>
  );
}
