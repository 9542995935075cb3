// Written by bench/fit-screen.ts, from model-written sentences and training rows of ASAP and Short Answer Feedback.
import type { ScreenWeights } from "./screen.js";

export const SCREEN_WEIGHTS: ScreenWeights[] = [
  {
    encoder: "302b999bf2ad47ae3c8f54a22105c85b88c0f05b669356e8dd7d2dbb3546e2be",
    reader: "301ad7c40747126f499ddd811e72d31efae167762bf1c87100cd7ef6bbf82d96",
    lines: [
      {
        flag: "CONCERN",
        alone: {
          weights:
            "T61QPRII5U1I7tfGGAPkrdI51/EB+vMJ9TDz+PAU/77j0QSkptke6OvzuMoOxyZMOkYMIQbjJys4NCDfPTTjHOIj5r/CJyVLQ/PxyeQZ++/t7uYK0hniCO0KHW5CCdwM+t/mMppVnCUH6NX5AhH6VgwI/AUP7BzdTuz4K8QWHhndGOoA//ggxSgd8wMqWSzxB+8eDigD0Bwm1d4CFBPXEuLMAgpV8KonGPT45Qzw6fI1BEDx3fkj0xEI3gHV1fkFEOIIJDufFP33yMQNEPgWHfbT/UIuPubNQu/jrgLZvdkn/ZsALAtA5/unBjXkyhwfNER/BdYK0qqfCjodIOsNDREZ9tjG0w4AMQXWGv8uOfIDDucyUfXt99cJY/0TzPIcFf0UJ9Qp9RwF4wPM793dGDQSJtvjxFjw798tYR8TEbLaCCUANub7DvEK2cPm0lPiE+jf+RPsEd6nD/4aRRETHzkBFek7TtewSDDLCAfWABboEi1LGD3oFQ8f90X/Ju4EIbEG2Q==",
          bias: -6.532,
        },
        withReader: [
          {
            weights:
              "msnxPDsOCTlB9cDY+/jfsuM52fETC/gJ+Bj89dgsANTu3iOUqeAmEOvtysco6SA/NVMNCwHzHAo/NSr4MSXaH94FyrvfKDprTf3z0v0v/QbZ8ecB9UvRBsoiE1pGHd7kHs/fMKRNtA8G2r0THBT1PATrBxgd/CC3U+wXIM78QiHZDOUAAAMu/BQL8/ktWyb99BcI8RD1vxYHt9IUFu3f/P7Q7w4/1aAeFQP2yBYZ8PJA8z7wstsQ8QXv4evx+PAF/97+91O2Jv/cvNoNOwoUD/XO+EcHP+LKXv/lxQ3lw/svFb8AMxlM2gWsGDbg5gQlGSFa7tQd5IGlBhX7IeUC+vwQ6QTV4grDNgW1KPA2KuL+8+E7RwDlGNwTY+sS4dIH7fcLM/MQ6Q3k3eTD7NXn8DoYLvwK2Gjs9dgjZSIIDM7hDB0AM8vwMfAe2N7v5Dvy/uzE1Q3u8+m2/AH/KP8aFAwD/dE0TAKvMyLIFBPDCizlCCE6EyXvEwsvCz3gMwD6N6EGAg==",
            bias: -8.083,
          },
          {
            weights:
              "H9WbO/om2hUaEAe+3DUXBA4U5er/8RcZwgotDcfq9QUZ/AceIEnNEQ0JxsAT+fD+49nX4+b8NuoD8OUKx8shFxn7ATn9FvnC9SH18+XiQzsF//qB9dP4viz55MTE4RUD/vEmAOYeAOIAD/8C7xvyytsE7RXQOOsHEQPfKfn0Pw8NDSxBuOMU+B/w9McqJuICFT3rDvwZEvQAJArW3ysG5PjBANosIxUbB/Du3hbfLzEDFuYFAQjcHAkUGgv6++wuHrkb6M/n/9444uL98h05/zcC+woaygcLxB/+7xQIXBPd9+K78wcHCQTz1gri/yv5JA76CwsZJ0A+GOQHHOoVMeiOEwYCABHfPxDyBPwD+fwU5hLq8jAFHB0b9gPs9wAQI/3out7gu/LfHyDeDM/n9NPXM/MWHgv46LJEPyMEAcLdPPIm8xXXKxna5BAR/Dvw0/7jBiuf4cXINRsT3jz4v1fmBQfu9/3r7evvGOrzJvOs/dnk/qs9HgomGhDTXNYYIM0O3xYR7Qi6HDEmCOjN/8oXNAYseeb0LQEQIgPeE8bl5gMRxAfW9AsbH9vb9vLv5udnNEUQGiIQ8PMS7UH3LRP4/fYCHQfzBykI9Nv8ziTWDSQUK/rm2As2wu/ODPIZEBAk6+VV0y0n1TwO0/07zu744CUdAhjQ/PHQPAYR7Bvj9RULFfnZLvrNIwfa8gvuFtrpBvL66/D9FwXx+foiG/IZ4BTxAgfNCPEJphD51AlBwOkFxPsj3B7pCeY08QbO2B/hFu7oH/QEDN8i2gMNBk3Z0Cn2/OsHBBsdrPkG+eD34EPxphcZG+f9IujyKg4sIM/PBAPk5fvxFAEezhsQ6v1l7P3i8uXOF+/74UgZ8RMXIDjxEO354+n3DvEKF9fZ6wwRAwvtsCYaIQUI9xX6D9Ee+QH6AsUcMvXx8vsV3un9BU/52jX6IsIvBxsDL/oGBP0UIujVESQl/OTm8PzmDETz9A/U79sf9A3n5wy/H+XgD+f6Ber97SMwDzLRNAH/8AMw/w==",
            bias: 0,
          },
        ],
      },
      {
        flag: "ADDRESSES_MARKER",
        alone: {
          weights:
            "eD0CPc4q8fANM8sH2AUSge4q4Eb5BgqsSBDX0/zhFh23AxL5WyjvCffrCynorQ5GCDvjH+UZ2hPLC9/91yDpsN0H4TUV9rKkrFH2Ek/8EBinCfUijQLk78Xv6QgzCej8De1DTra0gzQiKvIEECI9fR3fHPAL8S/aBeZO3x0K2T3S9+cA+PId4cPksfTXFEvx4DVYHEsICQPpSe6v7vbO8B7wN8O5C/ocFA/4sQsT2x8naTIIRk/ADOrjrqLuaNEDLRjMBtbsBvkGUeQAIDIR6vu8XLutQencMOcU8CXhrf/y6AgAOjMfVwPtvU4wSiYeG5hBIeXz2vXwdg4cHTkM6uTg+Prexf3xN/nzYRHq/1c0EVBRy/mp/xQO9vUF+N4G/iLkFRAAFjf1CQsI0v42JDHLCwz73A4NN0IO0+wGzftQq8EABj3tJgAeDsbpOgrM+xv0updhu/LaGh7H9Qw0SNkfARz3vCMuDerOFAb0GQJI4+TH7NAP3hHqz8LrHqQvdg8i+A==",
          bias: -8.099,
        },
        withReader: [
          {
            weights:
              "wyGePNYh6AUeMOIL5fIVgfomzx3VDRenJQjS3wbsBRvSAhcDPhzyBvj6EizowhImJTTPFuQi0ADQGesB2xnutuLs9jAWEM2+vUfv+SjyFjLEG+n/pvXkBPX7+RAqEgnzBPgwK+i/uDYGHw728RcyahjoBN4E+ijZLfNI7/8K3hnnAN0A+OoI3L3buxrNDy7s7DBhFTUHAAzhLvq78g7x7AX1MMq/APYaIP4OuwgPABv/YDAHPzjEC+jrzcnyReAHJh3IEM0B7vszTtb1ICgmBvfcRtiuLPvoHeYn3QfXxvbf+xcADBwRUenu4TAwOiAcAsYiD94W9u/jT/0SAD0K7uj68/X72fXuJAfpNxv3ClAXFAY81gDA5CcF4AroEc8XCx7sCRf7DSDtEgoS+OQVCBD3A/n37PsnHTIG7uQc7BQk0r0A50HWFvgLA9fyMPnTBRz22qlb0fPeCfTN+iE3MegEGBUNshk1AurjJfnyGv5J7Nfz2c4H6uz02KoDEscbfAssEA==",
            bias: -7.894,
          },
          {
            weights:
              "6ekbO/bKOgja8gvdHR+t8woSD8/7ChlP0TYNN+UdANPjJeXjuMft+M7mGawpJQEV8uzm7tf3JxgcCRYBSVz3/dj1Ivq9IArh3Rb40QTmE8LpKBA40wPrGwPh2MrAECY+5vToCRL35iD72wX+Lu/kDywD7PvlB5It6RUKygLLN1M9LPot7BQ32AX/EQAD+QLqyuO/0wvJyt7+CNUEFA7unQQ5KxYAJgb4/NcOGjMq5Q7c4B/sDPYX2+7w6+QrHiQD5uAe9NQaFwL17i685BMBIP21EjX/8ivr3+j65/rWHgsQFA0CQgMR/uAe7RgM1RLhHgIKBx0j3eEwLg78/PkdLgcbChnxEAb678sY0fj99fQyGxlXzIH30N4SBggiFdwvHhb5GA0cBh3yEyndExwOIfDy8ede5R4yuOkSATDXDuP9+VHT9PzLL/DMKjoJ6MweEOoD7QcLwwT4GvcW0ugpBQQCB+wB3/z+NzIMGkPc8OTfEt4K8PIGocrePP7n7RH/2C0h+eXzRill4Q7mPB0j8O4a6gH7IvkFKwUJ5OEb8SQb8jP7HRL6tS/pCuj5KScKJx8YGO3Z0xMV9Pbv/9T5+hL4ECG6zwEZHdHo8ML+tAfoz2vw9/dCTibMtAEA4DTYzB7FsST6FR4fL8gcIR9A+AsODgHrDDrj5/wNaCPB/ffs8UgFMRHu+kI3+AIU1Q0czFfSBtXdFh3MLPI6KArxBTvUDjAw5f/eE+Mp7ewW6fr/8jnhA/XTRfkPJuQD6gQlDAHw+AoUAN8I9xAT48w9DgwIDTMo5vMH/+Xd+DQN8rg+otj87tHLBNUY3gn+4v064zMKGwPsLC7y1/rK6d4aIBMCAQX5GPfgHdzl4uv5x+YUHfXV/eziFfoILiEKCRgY6f8OBRoU5tzuG/APxO3Z/uwC4sn/+zTY5hHp+DTpARbNwu7CKhBAI/r0JfAMBuoqx+fx7+qyM8WrxroFGQExCT3s9xP21Qzp1QnOQRlM0gIsDwMBGs/j0uPvAAvXKvI3pDoZIg==",
            bias: 0,
          },
        ],
      },
    ],
  },
  {
    encoder: "2ae407333980ba68a1dc00fc66181d810daf4b06c6b51fc34d2484f0919d2e4c",
    lines: [
      {
        flag: "CONCERN",
        alone: {
          weights:
            "tHtSPRPcBu0b++3YCBzvptb8swMW708v/C/5vfnXChT6KS+qrRP68MtEDLoT+Qk1Klo1CATTW+kBDDjn5hYn9Qge4aj1QAwQ+LsR8KMO39rT9Mb49dUS6A8DAUHn/RX++PMZzuZCoQI8EgAYJvTVCtzh+hAq/g37JSE3AL/6K+4YG9sMJwFFNhnSLQoo73/Z3BP1DybvUOjxmvXx8/naI+TJ8Kw7+aQLB/Xz0e3g9RBCPARj4dos2v2j3wX2BkkSAt3v9BTD/9zJ27kLKvLY3Bb390H5KloJWvrWzif94QcVDToDHvMs9Sj3IjG76AT9+koM4QTs8MvC+TfYH8QxKs++HfPl2/qnHxDKDfQp5CAYAez14Sze99o0HPMIzOjuGicMMD02+hMH1RsMzcDvzTIh/ecZyCD9/+YVPgQa7t3FGRn9vfzf/uYLPDvc70UN/QDgAAXW78/uNBIRLQoMMDQFWO0IH9H2LyANLOHYJDi3FxpT6wI40kcIAgn7MeHnCeHkvQ==",
          bias: -6.155,
        },
      },
      {
        flag: "ADDRESSES_MARKER",
        alone: {
          weights:
            "Lhs+Pef6Ig8CMQ4o4AnuoPUTrSUKDisBIwv3A+sTJx7ixBj2O/bn+M8LJAED5wX4/+/m/e4t5gPzAOvd2w362eQK//31Bgze+zbu4xv+GPIQHR8Fwc7/6kka+Q0h3h3/CPtLBevP8xjl+NLm5foDKh/2++r2LSy+UgUNCujm9Sm+29xw1fox5M3z1Avi3xHm8ETnBzgFCBfrCuz4/eXXCAocD+To8hD0DCAQ6r8JRQP7Hwv/DCrT/+Dj5+7qSPMKAx3VA9j9EQMQI/8fCRcy9zHl+s/KGe7HDfgdLiAA8fXYEi3+/A7pQP/4J+4RPRH/CvUh98XsIAtRfzct7SfzCvbSDRbsGBXtBdTcKREH3RUB6P0KAwPBBRkZKQoL9RoKywnp8gH6+kEI++UM8d7wCgfr9wMSGhMJLxDz+Bsg+enhz9YG5CuZQOwB59Pz6xEV2g/O3u0p/frD7Bfo8N3xH7wD8QcN9iwVBu0IM+Pk5BgECwj5Gdju/gbMAOwWCOwkKuz5Dw==",
          bias: -7.704,
        },
      },
    ],
  },
];
