/** Trains one network, beside the other members of a blend. */
import { serve } from "../subprocess.js";
import { runNetworkJob, type NetworkJob, type NetworkResult } from "./network-member.js";

serve(async (job: NetworkJob, onProgress): Promise<NetworkResult> => {
  const { scorer, estimates } = await runNetworkJob(job, onProgress);
  return { saved: scorer.save(), estimates };
});
