import { deepStrictEqual } from 'node:assert';
import { callRelay } from '../../src/http/rest/client.ts';

/** Every way in which a published input schema is not flat and plain. */
export function schemaViolations(schema, path = '') {
  const forbidden = ['oneOf', 'anyOf', 'allOf', 'not', '$ref', '$defs', 'nullable'].filter(
    (word) => word in schema,
  );
  return [
    ...forbidden.map((word) => `${path} has ${word}`),
    ...(typeof schema.type === 'string' && schema.type !== 'null' ? [] : [`${path} has no single type`]),
    ...(schema.type === 'array' && !schema.items ? [`${path} has no items`] : []),
    ...(schema.items ? schemaViolations(schema.items, `${path}[]`) : []),
    ...Object.entries(schema.properties ?? {}).flatMap(([name, each]) =>
      schemaViolations(each, `${path}.${name}`),
    ),
  ];
}

/**
 * Calls a tool over REST, and fails unless the result is exactly of the shape that OpenAPI publishes.
 * Of `fields` it sends those that the tool takes, so that a test can pass an earlier result whole.
 */
export async function checkedCall(connection, tool, fields, signal) {
  const args = Object.fromEntries(Object.entries(fields).filter(([name]) => name in tool.input.shape));
  const result = await callRelay(connection, tool, args, signal);
  deepStrictEqual(tool.output.parse(result), result);
  return result;
}
