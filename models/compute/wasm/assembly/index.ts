// The kernels own no memory: every address is a byte offset into the memory that they are given.
export { copyColumns } from "./copy-columns";
export { lstmStep, lstmStepBackward } from "./lstm";
export { mixRows } from "./mix-rows";
export { optimiserStep, sumOfSquares } from "./optimiser";
export { addProduct, pack, packedLength, workspaceLength } from "./product";
export { relu, reluBackward, tanh, tanhBackward } from "./activations";
