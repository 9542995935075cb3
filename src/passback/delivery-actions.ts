import type { App } from "../app.js";
import type { Transaction } from "../db/database.js";
import type { Delivery, DeliveryState, Prisma } from "../db/generated/client.js";
import { AppError } from "../errors.js";
import { dueAgain, wakeTenant } from "./queue-delivery.js";

/** Changes a delivery only if it is still in one of `states`: a newer grade may have replaced it. */
async function change(
  tx: Transaction,
  id: string,
  states: DeliveryState[],
  data: Prisma.DeliveryUpdateManyMutationInput,
): Promise<Delivery> {
  const [delivery] = await tx.delivery.updateManyAndReturn({
    where: { id, state: { in: states } },
    data,
  });
  if (delivery) return delivery;
  throw new AppError(
    "CONFLICT",
    "This grade's delivery has moved on. Reload to see where it stands.",
  );
}

export function retryDelivery(app: App, deliveryId: string): Promise<Delivery> {
  return app.db.$transaction(async (tx) => {
    const states: DeliveryState[] = ["PENDING", "RETRYING", "FAILED", "SKIPPED"];
    const delivery = await change(tx, deliveryId, states, dueAgain(app));
    await wakeTenant(app, tx, delivery.tenantId);
    return delivery;
  });
}

/** Sending ours overwrites the grade that the instructor was shown, and no later edit. */
export function resolveConflict(
  app: App,
  deliveryId: string,
  keep: "LMS" | "COMARKER",
): Promise<Delivery> {
  return app.db.$transaction(async (tx) => {
    if (keep === "LMS") return change(tx, deliveryId, ["CONFLICT"], { state: "KEPT_LMS_GRADE" });
    const delivery = await change(tx, deliveryId, ["CONFLICT"], {
      ...dueAgain(app),
      overwrites: true,
    });
    await wakeTenant(app, tx, delivery.tenantId);
    return delivery;
  });
}
