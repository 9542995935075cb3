import { createContext, use } from "react";
import { aliasOf } from "../../access/alias.js";
import type {
  ClassGroupsQuery,
  Permission,
  StaffAssignmentFragment,
} from "../generated/graphql.js";

type Launch = ClassGroupsQuery["viewer"];

interface Staff extends Launch {
  assignment: StaffAssignmentFragment;
  may: (permission: Permission) => boolean;
  namesHidden: boolean;
  /** The sections and groups that this person may list work by. */
  groups: { id: string; label: string }[];
}

export const StaffContext = createContext<Staff | null>(null);

export function useStaff(): Staff {
  const staff = use(StaffContext);
  if (!staff) throw new Error("This component belongs inside the instructor's page.");
  return staff;
}

/** A student's name, or a steady stand-in for it when names are hidden or the LMS shares none. */
export function useStudentName() {
  const { namesHidden } = useStaff();
  return ({ id, name }: { id: string; name: string | null }) =>
    name && !namesHidden ? name : aliasOf(id);
}

/** For the class list, which anonymous marking leaves named, since nothing in it leads to any work. */
export function useRosterName() {
  const { anonymousMarking } = useStaff().assignment;
  const nameOf = useStudentName();
  return (student: { id: string; name: string | null }) =>
    anonymousMarking && student.name ? student.name : nameOf(student);
}
