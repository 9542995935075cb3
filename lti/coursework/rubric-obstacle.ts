import type { Criterion } from "./coursework.js";

/** Why a rubric cannot be marked by. Comarker's criteria have no score below zero. */
export function obstacleInRubric(criteria: Criterion[]): string | undefined {
  const negative = criteria.find(({ levels }) => levels.some(({ score }) => score < 0));
  return (
    negative &&
    `Its rubric's criterion "${negative.name}" has a level with negative points. Give every level 0 points or more.`
  );
}
