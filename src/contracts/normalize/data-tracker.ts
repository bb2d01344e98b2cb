import { convertWildcardToRegExpSource, normalizeName, normalizeWhitespace } from '../../shared/text.ts';
import { stripDataPatterns, stripValues } from './strip-data.ts';

const MAX_RECORD_TEXT_COUNT = 2000;

/** Tracks which texts are data, as opposed to static UI text, across the pages of one test. */
export class DataTracker {
  readonly masks: RegExp[];
  private typedValues: string[] = [];
  /** Texts that were unique to one row, in insertion order. */
  private recordTexts = new Set<string>();
  /** Names observed before any of their substrings was classified as data. They remain classified as static text. */
  private readonly staticNames = new Set<string>();

  constructor(masks: (string | RegExp)[]) {
    this.masks = masks.map((mask) =>
      typeof mask === 'string'
        ? new RegExp(convertWildcardToRegExpSource(mask), 'gi')
        : new RegExp(mask, `${mask.flags.replace(/[gy]/g, '')}g`),
    );
  }

  setTypedValues(values: Iterable<string>): void {
    this.typedValues = [...values].map(normalizeWhitespace);
  }

  isTypedValue(value: string): boolean {
    return this.typedValues.some((typedValue) => normalizeName(typedValue) === normalizeName(value));
  }

  registerRowTexts(textsByRow: string[][]): void {
    const groups = Map.groupBy(textsByRow.flat(), (text) => text);
    const uniqueTexts = [...groups].flatMap(([text, occurrences]) =>
      occurrences.length === 1 && text.length > 2 ? text : [],
    );
    this.recordTexts = new Set([...this.recordTexts, ...uniqueTexts].slice(-MAX_RECORD_TEXT_COUNT));
  }

  /** Returns the normalized typed values and record texts, excluding those that equal a static name. */
  getDataKeys(): Set<string> {
    const keys = new Set([...this.typedValues, ...this.recordTexts].map(normalizeName));
    for (const name of ['', ...this.staticNames]) keys.delete(normalizeName(name));
    return keys;
  }

  /** Removes typed values and data patterns from the `name` of a control in a row. */
  stripRowData(name: string): string {
    return stripDataPatterns(stripValues(name, this.typedValues), this.masks);
  }

  /**
   * Removes data from a `name` outside rows. `recordNames` is set when the screen or dialog shows one record; those
   * names and the registered row texts are then removed too.
   */
  stripData(name: string, recordNames?: string[]): string {
    if (this.staticNames.has(name)) return stripDataPatterns(name, this.masks);
    const strippedName = stripValues(
      name,
      recordNames ? [...this.typedValues, ...this.recordTexts, ...recordNames] : this.typedValues,
    );
    if (strippedName === name) this.staticNames.add(name);
    return stripDataPatterns(strippedName, this.masks);
  }
}
