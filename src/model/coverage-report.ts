// The types of coverage.json.

export interface CoveredControl {
  id: string;
  label?: string;
  /** IDs of the control's containers, outermost first. */
  in: string[];
  used: boolean;
}

export interface ScreenCoverage {
  screen: string;
  routes: string[];
  visited: boolean;
  actions: CoveredControl[];
  fields: CoveredControl[];
}

/** An action with no assertion before the next action step. `file` is relative to the working directory. */
export interface UncheckedAction {
  action: string;
  screen?: string;
  file: string;
  line: number;
}

/** An edge of the screen graph. `from` equals `to` for an action that does not change the screen. */
export interface ScreenLink {
  from: string;
  to: string;
  /** The action's id in the contract of `from`. */
  action: string;
  /** True if the action sent a non-GET request. */
  writes: boolean;
}

export interface CoverageCount {
  used: number;
  total: number;
}

export interface CoverageReport {
  version: 1;
  totals: { screens: CoverageCount; actions: CoverageCount; fields: CoverageCount };
  screens: ScreenCoverage[];
  unchecked: UncheckedAction[];
  links: ScreenLink[];
}
