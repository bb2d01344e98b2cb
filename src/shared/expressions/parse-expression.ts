// Parses the text between `${` and `}` with jsep, and accepts only the documented part of its grammar.
import { createRequire } from 'node:module';
import type jsep from 'jsep';
import { UsageError } from '../diagnostics.ts';
import { quoteText } from '../text.ts';
import { suggestChoice } from '../validate.ts';

export const OPERATORS = ['+', '-', '*', '/'] as const;
const PARAMETERS_BY_FUNCTION = { formatDate: ['date', "'pattern'"], round: ['number', 'decimals'] };

export type Operator = (typeof OPERATORS)[number];
export type FunctionName = keyof typeof PARAMETERS_BY_FUNCTION;
export type Expression =
  | { type: 'variable'; reference: string }
  | { type: 'number' | 'duration' | 'text'; text: string }
  | { type: 'operation'; operator: Operator; operands: [Expression, Expression] }
  | { type: 'call'; name: FunctionName; operands: [Expression, Expression] };

/** Also bounds the recursion of the parser and of the evaluator. */
const MAX_EXPRESSION_LENGTH = 1000;
/** A variable's name or key can contain spaces, hyphens and most punctuation, as in "Price (net)" or "Q&A". */
const EXPRESSION_SYNTAX_PATTERN =
  /(^|\s)([-+/?]|[<>=!]=*|&&|\|\|)(\s|$)|\s%\s|\*|\w\(|^[-('"]|^(today|now|\d+(\.\d+)?(ms|[smhd])?)$/;
const WORD = String.raw`[\p{L}\p{M}\p{N}_$@][\p{L}\p{M}\p{N}_$@.\[\]\-]*`;
const REFERENCE_PATTERN = new RegExp(`${WORD}(?: ${WORD})*`, 'uy');
const NUMBER_PATTERN = /(?:\d+(?:\.\d+)?|\.\d+)(ms|[smhd])?(?![\p{L}\p{N}.])/uy;

type Parser = Omit<jsep.HookScope, 'gobbleBinaryOp' | 'gobbleIdentifier' | 'gobbleNumericLiteral'>;
type ParserClass = new (source: string) => Parser & { parse(): jsep.Expression; gobbleBinaryOp(): string | false };

let ExpressionParser: ParserClass | undefined;

/** Uses a subclass, because jsep's hooks would also change the grammar for the other packages in the process. */
function createParserClass(): ParserClass {
  const { Jsep }: { Jsep: ParserClass } = createRequire(import.meta.url)('jsep');
  return class extends Jsep {
    gobbleIdentifier(): jsep.Identifier {
      return { type: 'Identifier', name: this.consumePattern(REFERENCE_PATTERN, 'a variable name')[0] };
    }

    gobbleNumericLiteral(): jsep.Expression {
      const [text, unit] = this.consumePattern(NUMBER_PATTERN, 'a number, or a duration such as 14d');
      return { type: unit ? 'duration' : 'number', text };
    }

    override gobbleBinaryOp(): string | false {
      const operator = super.gobbleBinaryOp();
      const nextCharacter = this.expr[this.index] ?? ' ';
      if (operator && !/^\s\s$/.test(this.expr[this.index - operator.length - 1] + nextCharacter))
        this.throwError(`Expected a space on each side of ${operator}`);
      return operator;
    }

    private consumePattern(pattern: RegExp, description: string): RegExpExecArray {
      pattern.lastIndex = this.index;
      const match = pattern.exec(this.expr) ?? this.throwError(`Expected ${description}`);
      this.index = pattern.lastIndex;
      return match;
    }
  };
}

/** True if `reference` is an expression, unless it is the name or path of a variable. */
export function hasExpressionSyntax(reference: string): boolean {
  return EXPRESSION_SYNTAX_PATTERN.test(reference);
}

function convertCall({ callee, arguments: argumentNodes }: jsep.CallExpression): Expression {
  const name = callee.type === 'Identifier' ? String(callee.name) : '';
  if (!Object.hasOwn(PARAMETERS_BY_FUNCTION, name))
    throw new UsageError({
      message: name ? `${quoteText(name)} is not a function` : 'Only a function name can precede (',
      hint: suggestChoice(name, Object.keys(PARAMETERS_BY_FUNCTION)),
    });
  if (argumentNodes.length !== 2)
    throw new UsageError({ message: `Expected ${name}(${PARAMETERS_BY_FUNCTION[name as FunctionName].join(', ')})` });
  const operands = argumentNodes.map(convertNode) as [Expression, Expression];
  return { type: 'call', name: name as FunctionName, operands };
}

function convertNode(parsedNode: jsep.Expression): Expression {
  if (parsedNode.type === 'number' || parsedNode.type === 'duration') return parsedNode as Expression;
  const node = parsedNode as jsep.CoreExpression;
  if (node.type === 'Identifier') return { type: 'variable', reference: node.name };
  if (node.type === 'Literal' && typeof node.value === 'string') return { type: 'text', text: node.value };
  if (node.type === 'CallExpression') return convertCall(node);
  if (node.type === 'UnaryExpression' && node.operator === '-')
    return { type: 'operation', operator: '*', operands: [{ type: 'number', text: '-1' }, convertNode(node.argument)] };
  const operator = node.type === 'BinaryExpression' && OPERATORS.find((symbol) => symbol === node.operator);
  if (operator) return { type: 'operation', operator, operands: [convertNode(node.left), convertNode(node.right)] };
  throw new UsageError({
    message:
      'operator' in node
        ? `${node.operator} is not an operator here`
        : 'Expected numbers, durations and variables, joined by operators',
    hint: `An expression takes ${OPERATORS.join(' ')} with spaces around them, parentheses, formatDate(…) and round(…).`,
  });
}

/** Throws a UsageError if `source` is malformed. */
export function parseExpression(source: string): Expression {
  if (source.length > MAX_EXPRESSION_LENGTH)
    throw new UsageError({ message: `It is longer than the limit of ${MAX_EXPRESSION_LENGTH} characters` });
  ExpressionParser ??= createParserClass();
  try {
    return convertNode(new ExpressionParser(source).parse());
  } catch (error) {
    throw error instanceof UsageError ? error : new UsageError({ message: Object(error).description });
  }
}

export function listOperandReferences(expression: Expression): string[] {
  if ('operands' in expression) return expression.operands.flatMap(listOperandReferences);
  return expression.type === 'variable' ? [expression.reference] : [];
}
