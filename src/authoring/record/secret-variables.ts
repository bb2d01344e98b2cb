import type { RecordedFill } from '../../injected/authoring/protocol.ts';
import type { Environment } from '../../scenario/environment.ts';
import { escapeVariables, preserveVariables, type SerializableStep } from '../../scenario/serialize.ts';
import { isMap } from '../../shared/collections.ts';
import { SECRET_MASK, Secrets } from '../../shared/secrets.ts';
import { convertToKebabCase } from '../../shared/text.ts';
import { getBuiltInTraits } from '../../steps/index.ts';

/** Shorter values are not masked inside other text, where they would match unrelated substrings. */
const MIN_MASKED_LENGTH = 4;
const SECRET_VARIABLE_PATTERN = /pass|secret|token|key|pin/i;

const DATA_KEYS = ['value', 'text', 'exact', 'contains', 'answer'];

/** Returns true if `text` contains `value` in any encoding that `Secrets` redacts. */
function containsSecretValue(text: string, value: string): boolean {
  const matcher = new Secrets();
  matcher.addSecret(value);
  return value.length >= MIN_MASKED_LENGTH && matcher.containsSecret(text);
}

/** Assigns an environment variable name to each secret value. */
export class SecretVariables {
  private readonly namesByValue = new Map<string, string>();

  constructor(
    enteredValues: Pick<RecordedFill, 'isSecret' | 'value' | 'name'>[],
    private readonly secrets: Secrets,
    private readonly environment: Environment,
  ) {
    for (const { isSecret, value, name } of enteredValues) {
      if (!isSecret || typeof value !== 'string' || value === '' || this.namesByValue.has(value)) continue;
      this.namesByValue.set(value, this.chooseVariableName(value, name));
      if (value.length >= MIN_MASKED_LENGTH) secrets.addSecret(value);
    }
  }

  /** The assigned variable names that are undefined in `environment`. */
  get missingNames(): string[] {
    return [...this.namesByValue.values()].filter((name) => this.environment[name] === undefined);
  }

  /**
   * Converts a field's `value` to its scenario form: a secret reference, a boolean, a number or the unchanged value.
   */
  serializeFieldValue({ value, fieldType, isSecret }: Pick<RecordedFill, 'value' | 'fieldType' | 'isSecret'>): unknown {
    const name =
      typeof value === 'string' && (isSecret || value.length >= MIN_MASKED_LENGTH) && this.namesByValue.get(value);
    if (name) return preserveVariables(`\${secret.${name}}`);
    if (fieldType === 'checkbox') return value === 'true';
    return typeof value === 'string' && /^(0|[1-9]\d{0,8})$/.test(value) ? Number(value) : value;
  }

  /** Replaces secrets in the step's URL, field values and row text with `secret.NAME` references. */
  replaceStepSecrets({ verb: keyword, argument, options }: SerializableStep): SerializableStep {
    const { opensUrl, fillsFields } = getBuiltInTraits(keyword);
    const isDataArgument = opensUrl ?? fillsFields ?? false;
    return {
      verb: keyword,
      argument: this.replaceSecrets(argument, isDataArgument),
      options: this.replaceSecrets(options, false) as SerializableStep['options'],
    };
  }

  /**
   * Replaces secrets only where `isData` is true. Control names are unchanged, because a password such as "password" is
   * not sensitive there.
   */
  private replaceSecrets(data: unknown, isData: boolean): unknown {
    if (Array.isArray(data)) return data.map((item) => this.replaceSecrets(item, isData));
    if (isMap(data) && data.constructor === Object) {
      return Object.fromEntries(
        Object.entries(data).map(([key, value]) => [key, this.replaceSecrets(value, DATA_KEYS.includes(key))]),
      );
    }
    if (!isData || typeof data !== 'string' || !this.secrets.containsSecret(data)) return data;
    const [, name] = [...this.namesByValue].find(([value]) => containsSecretValue(data, value)) ?? [];
    return preserveVariables(
      escapeVariables(this.secrets.redactText(data)).replaceAll(SECRET_MASK, () =>
        name ? `\${secret.${name}}` : SECRET_MASK,
      ),
    );
  }

  private chooseVariableName(value: string, label: string): string {
    const existingName = Object.keys(this.environment).find(
      (name) => SECRET_VARIABLE_PATTERN.test(name) && this.environment[name] === value,
    );
    if (existingName) return existingName;
    const baseName =
      /^[A-Z][A-Z\d_]*$/.exec(convertToKebabCase(label).replaceAll('-', '_').toUpperCase())?.[0] ?? 'PASSWORD';
    const isNameAvailable = (name: string): boolean =>
      this.environment[name] === undefined && ![...this.namesByValue.values()].includes(name);
    for (let suffixNumber = 1; ; suffixNumber++) {
      const name = suffixNumber === 1 ? baseName : `${baseName}_${suffixNumber}`;
      if (isNameAvailable(name)) return name;
    }
  }
}
