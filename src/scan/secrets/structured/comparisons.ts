// A secret that code compares its input with, on either side of the comparison.

import type { RuleMatch } from '../../finding.ts';
import { anyOf, eachMatch, joinRegExp, matchAt } from '../../text.ts';
import { classifyName, classifyValue } from '../values/names.ts';

const STRING = /(?:"([^"\s$][^"\n]{3,255})"|'([^'\n]{4,256})')/.source;
/** A variable, a member, an index or a getter: $_POST['password'], user.getPassword(), "$PASSWORD". */
const OPERAND = /("\$\{?\w{1,64}\}?"|[\w$](?:->|[\w$.-]|\?\.|\(\)|[[(]["'][\w-]{1,64}["'][\])]){1,80})/
  .source;

const OPERATOR = /[!=]==?|<>|-c?(?:eq|ne) |\.[Ee]quals(?:IgnoreCase)?\(|= (?<=\[ "\$\S{1,66} = )/;
const FUNCTION =
  /(?:str(?:n|case)?cmp|compare_digest|hash_equals|secure_compare|timingSafeEqual|\.[Ee]quals)\(/;
const COMPARISON = joinRegExp('g', anyOf(FUNCTION, OPERATOR));

const LEFT_OPERAND = joinRegExp('y', `(?<=${OPERAND}\\)? {0,4})`);
const LEFT_STRING = joinRegExp('dy', `(?<=${STRING} {0,4})`);
const RIGHT_OPERAND = joinRegExp('y', ` {0,4}${OPERAND}`);
const RIGHT_STRING = joinRegExp('dy', ` {0,4}${STRING}`);
const FIRST_ARGUMENT = joinRegExp('y', anyOf(STRING, OPERAND), '(?=,)');

export function findComparisons(text: string): RuleMatch[] {
  const hits: RuleMatch[] = [];
  const compare = (string: RegExpExecArray | null, operand: () => RegExpExecArray | null) => {
    const place = string?.indices?.findLast(Boolean);
    const meaning = place && classifyName(lastName(operand()?.[1] ?? ''));
    const kind = meaning && classifyValue(meaning, text.slice(...place), false);
    if (kind) hits.push({ kind, start: place[0], end: place[1] });
  };
  eachMatch(COMPARISON, text, ({ 0: sign, index }) => {
    const after = index + sign.length;
    // The operands of a function stand on either side of its comma.
    const argument = sign.endsWith('(') ? matchAt(FIRST_ARGUMENT, text, after)?.[0] : undefined;
    const [left, right] = argument ? [after + argument.length, after + argument.length + 1] : [index, after];
    compare(matchAt(RIGHT_STRING, text, right), () => matchAt(LEFT_OPERAND, text, left));
    compare(matchAt(LEFT_STRING, text, left), () => matchAt(RIGHT_OPERAND, text, right));
  });
  return hits;
}

/** An operand's last name says what it holds: token.type is a type, not a token. */
function lastName(operand: string): string {
  const names = operand.match(/\w+(?:-\w+)*/g) ?? [];
  return names.findLast((name) => !/^(?:value|text|trim|strip|toString)$/i.test(name)) ?? '';
}
