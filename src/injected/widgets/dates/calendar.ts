// The month view that a date field opens.
import { getVisibleText } from '../../dom/text.ts';
import { containsElement, filterInnermostElements, findClosest, getAncestors, queryAll } from '../../dom/tree.ts';
import { isVisible } from '../../dom/visibility.ts';
import { skipAnimations } from '../../pending-work/fast-forward.ts';
import { isOptionEnabled } from '../dropdown/options.ts';
import { findPopupLayer } from '../dropdown/popup.ts';
import { pollUntilIdle, waitForWidgetUpdate } from '../waiting.ts';
import type { InputActions } from '../widget.ts';
import { createIsoDate, parseMonth, parsePossibleDates, splitIsoDate } from './date-text.ts';

const CALENDAR_SELECTOR = '[role=grid],[role=dialog],dialog,table,[class*=calendar i],[class*=picker i]';
const CELL_SELECTOR = 'td,button,[role=gridcell],[role=option],[class*=day i]';
const DATE_ATTRIBUTES = ['data-date', 'data-day', 'data-value', 'datetime', 'title', 'aria-label'];
const OPEN_BUTTON_SELECTOR =
  'button:is([aria-label*=date i],[aria-label*=calendar i],[aria-haspopup],[class*=calendar i],[class*=picker i])';
const SELECTED_SELECTOR = '[aria-selected=true],[aria-pressed=true],[class*=selected i]';

export function getPageLocale(): string {
  const { lang } = document.documentElement;
  return /^[a-z]{2,3}(-[a-z]{2})?$/i.test(lang) ? lang : navigator.language;
}

export class Calendar {
  private readonly field: Element;
  private readonly input: InputActions;

  constructor(field: Element, input: InputActions) {
    this.field = field;
    this.input = input;
  }

  /** Returns the open calendar popup, if any. */
  findPopup(): Element | undefined {
    const monthGrids = queryAll(CALENDAR_SELECTOR).filter(
      (element) =>
        !containsElement(element, this.field) && element.checkVisibility() && /26\D*27\D*28/.test(element.textContent),
    );
    for (const monthGrid of filterInnermostElements(monthGrids).reverse()) {
      const layer = findPopupLayer(monthGrid, this.field) ?? findClosest(monthGrid, '[role=dialog],dialog');
      if (!layer || containsElement(layer, this.field)) continue;
      skipAnimations(monthGrid);
      const ancestors = getAncestors(layer).filter((element) => !containsElement(element, this.field));
      if (isVisible(monthGrid))
        return (
          ancestors.find(
            (element) => /\d{4}/.test(getVisibleText(element, 'td')) || element.querySelector('input,select'),
          ) ?? layer
        );
    }
    return undefined;
  }

  async openPopup(): Promise<boolean> {
    const { field, input } = this;
    const button = [...(field.parentElement?.querySelectorAll(OPEN_BUTTON_SELECTOR) ?? [])].find(isVisible);
    for (const triggerElement of button ? [button, field] : [field]) {
      if (this.findPopup()) break;
      await input.clickElement(triggerElement);
      await pollUntilIdle(input, () => this.findPopup());
    }
    return this.findPopup() !== undefined;
  }

  /** Blurs the field, because pickers commit typed text after the `blur` event, and closes the calendar. */
  async blurFieldAndClosePopup(): Promise<void> {
    const { field, input } = this;
    (field as HTMLElement).blur();
    await waitForWidgetUpdate(input);
    if (!(await pollUntilIdle(input, () => !this.findPopup(), 400))) await input.pressKey('Escape');
  }

  isDateSelected(isoDate: string): boolean {
    const cell = this.getDateCells().get(isoDate);
    return Boolean(cell && (cell.matches(SELECTED_SELECTOR) || cell.closest('td')?.matches(SELECTED_SELECTOR)));
  }

  /** Navigates to the month of `isoDate` and clicks its cell. */
  async selectDate(isoDate: string): Promise<void> {
    const { input } = this;
    while (!this.getDateCells().has(isoDate)) {
      const displayedDate =
        this.getMidMonthDate() ??
        input.failStep(
          'has a calendar whose dates cannot be identified, so specify the date in the display format of the field',
        );
      const monthOffset = getAbsoluteMonth(isoDate) - getAbsoluteMonth(displayedDate);
      const button = this.findNavigationButton(monthOffset);
      if (!button || input.hasTimedOut()) return input.failStep(`has a calendar that does not navigate to ${isoDate}`);
      await input.clickElement(button);
      if (!(await pollUntilIdle(input, () => (this.getMidMonthDate() ?? displayedDate) !== displayedDate)))
        input.failStep(`has a calendar that does not navigate to ${isoDate}`);
    }
    await input.clickElement(() => {
      const cell = this.getDateCells().get(isoDate);
      const isSelectable =
        cell && [cell, cell.closest('td') ?? cell].every((element) => isOptionEnabled({ element, label: isoDate }));
      return isSelectable ? cell : input.createRetry(`does not offer ${isoDate}: its calendar has that day disabled`);
    });
    const confirmButton = this.getButtons().find((button) => /^(ok|apply|done|confirm)$/i.test(getVisibleText(button)));
    if (confirmButton) await input.clickElement(confirmButton);
  }

  private getDateCells(): Map<string, Element> {
    const popup = this.findPopup();
    const isDayCell = (element: Element): boolean =>
      /^\d\d?$/.test(element.textContent.trim()) && element.checkVisibility({ visibilityProperty: true });
    const cells = popup ? filterInnermostElements(queryAll(CELL_SELECTOR, popup).filter(isDayCell)) : [];
    const declaredDateCells = cells.flatMap((cell): [string, Element][] => {
      const isoDate = getDeclaredDate(cell);
      return isoDate ? [[isoDate, cell]] : [];
    });
    return new Map(declaredDateCells.length >= 28 || !popup ? declaredDateCells : inferDatesFromHeading(popup, cells));
  }

  private getMidMonthDate(): string | undefined {
    return [...this.getDateCells().keys()][14];
  }

  private getButtons(): Element[] {
    const popup = this.findPopup();
    return popup ? queryAll('button,a,[role=button],[class*=prev i],[class*=next i]', popup).filter(isVisible) : [];
  }

  private findNavigationButton(monthOffset: number): Element | undefined {
    const getHintText = (element: Element): string =>
      `${element.ariaLabel} ${element.getAttribute('title')} ${element.getAttribute('class')} ${element.textContent}`;
    const directionPattern = monthOffset < 0 ? /prev|[‹«<←]/i : /next|[›»>→]/i;
    const navigationButtons = this.getButtons().filter(
      (element) =>
        directionPattern.test(getHintText(element)) &&
        !/^\d+$/.test(element.textContent.trim()) &&
        !element.querySelector('button'),
    );
    const isYearButton = (element: Element): boolean => /year|super/i.test(getHintText(element));
    const monthButton = navigationButtons.find((element) => !isYearButton(element));
    return Math.abs(monthOffset) > 6 ? (navigationButtons.find(isYearButton) ?? monthButton) : monthButton;
  }
}

function getAbsoluteMonth(isoDate: string): number {
  const [year, month] = splitIsoDate(isoDate);
  return year * 12 + month;
}

function getDeclaredDate(cell: Element): string | undefined {
  const texts = [cell, cell.closest('td') ?? cell].flatMap((element) =>
    DATE_ATTRIBUTES.flatMap((name) => element.getAttribute(name) ?? []),
  );
  const matchesCellNumber = (isoDate: string): boolean => splitIsoDate(isoDate)[2] === Number(cell.textContent);
  return texts.flatMap((text) => parsePossibleDates(text, getPageLocale())).find(matchesCellNumber);
}

/**
 * Infers dates for `cells` without a date attribute: the cells from the first day 1 until the numbering restarts belong
 * to the heading's month.
 */
function inferDatesFromHeading(popup: Element, cells: Element[]): [string, Element][] {
  const heading = getVisibleText(popup, 'td,th[scope=col],[role=gridcell],[role=columnheader]');
  const [month, year] = [parseMonth(heading, getPageLocale()), Number(/\b\d{4}\b/.exec(heading)?.[0])];
  const firstDayIndex = cells.findIndex((cell) => Number(cell.textContent) === 1);
  return cells.slice(firstDayIndex).flatMap((cell, index): [string, Element][] => {
    const isoDate = month && Number(cell.textContent) === index + 1 ? createIsoDate(year, month, index + 1) : undefined;
    return isoDate ? [[isoDate, cell]] : [];
  });
}
