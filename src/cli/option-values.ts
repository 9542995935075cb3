import { InvalidArgumentError } from "commander";

export function decimal(text: string): number {
  const value = text.trim() === "" ? NaN : Number(text);
  if (!Number.isFinite(value)) throw new InvalidArgumentError("Give a number, such as 2 or 0.5.");
  return value;
}

export function wholeNumberFrom(lowest: number): (text: string) => number {
  return (text) => {
    if (!/^\d{1,15}$/.test(text) || Number(text) < lowest) {
      throw new InvalidArgumentError(`Give a whole number, ${lowest} or more.`);
    }
    return Number(text);
  };
}

export function probability(text: string): number {
  const value = decimal(text);
  if (value < 0 || value > 1) throw new InvalidArgumentError("Give a number from 0 to 1.");
  return value;
}

export function repeatable<T>(parse: (text: string) => T): (text: string, earlier?: T[]) => T[] {
  return (text, earlier = []) => [...earlier, parse(text)];
}
