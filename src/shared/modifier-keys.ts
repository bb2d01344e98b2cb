export const MODIFIER_KEYS = ['Shift', 'Control', 'Meta', 'Alt', 'ControlOrMeta'] as const;
export type ModifierKey = (typeof MODIFIER_KEYS)[number];
