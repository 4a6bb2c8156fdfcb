// A tool, declared once. MCP, REST, OpenAPI, the client and `waxbell mail` all derive from this.

import { z } from 'zod';
import type { Relay } from '../context.ts';

/** Who is calling. It comes from the key and from nothing else. */
export interface Caller {
  agent: string;
  keyId: string;
  /** If it signed in by OAuth: the grant, which belongs to that key. */
  grantId?: string;
  toolsets: readonly string[];
  sendsPerHour: number;
  /** Set for someone else's assistant. */
  guest?: boolean;
  /** If set, it exchanges letters only with these. */
  talksTo?: readonly string[];
  expires?: string;
}

export interface ToolCall {
  caller: Caller;
  /** The relay's URL, for links that the caller is to follow. */
  baseUrl: string;
  /** Aborts when the caller disconnects. */
  signal: AbortSignal;
  /** Throws if the key has lost the right to this call since it began. For calls that wait. */
  recheckAccess(): Promise<void>;
}

/** A union is for a tool whose arguments choose among results. */
export type ToolOutput = z.ZodObject | z.ZodUnion<readonly z.ZodObject[]>;

/** The key under which a result may hold a picture. MCP adds it as an image block, and JSON leaves it out. */
export const RESULT_IMAGE = Symbol('image');

export interface ToolResult extends Record<string, unknown> {
  [RESULT_IMAGE]?: { type: string; bytes: Buffer };
}

/** All that a client needs to know of a tool. */
export interface ToolDeclaration<
  Input extends z.ZodObject = z.ZodObject,
  Output extends ToolOutput = ToolOutput,
> {
  name: string;
  title: string;
  toolset: string;
  description: string;
  input: Input;
  output: Output;
  annotations: {
    readOnlyHint: boolean;
    destructiveHint: boolean;
    idempotentHint: boolean;
    openWorldHint: boolean;
  };
  /** Published over MCP as `_meta`. */
  meta?: Record<string, unknown>;
  /** A `{name}` in the path is that argument. The others go in the query of a GET or the JSON body of a POST. */
  route: { method: 'GET' | 'POST'; path: string };
}

export interface Tool<Input extends z.ZodObject = z.ZodObject, Output extends ToolOutput = ToolOutput>
  extends ToolDeclaration<Input, Output> {
  run(relay: Relay, args: z.output<Input>, call: ToolCall): Promise<z.output<Output>>;
}

/** Joins a declaration, which a client can import alone, to the code that the relay runs for it. */
export function implementTool<Input extends z.ZodObject, Output extends ToolOutput>(
  declaration: ToolDeclaration<Input, Output>,
  run: (relay: Relay, args: z.output<Input>, call: ToolCall) => Promise<z.output<Output>>,
): Tool<Input, Output> {
  return { ...declaration, run };
}

export interface JsonSchema {
  type?: string;
  description?: string;
  enum?: unknown[];
  items?: JsonSchema;
  maxItems?: number;
  properties?: Record<string, JsonSchema>;
  required?: string[];
}

const jsonSchemas = new WeakMap<z.ZodType, JsonSchema>();

/** The published form of a schema, without keywords that only waste a model's tokens. The result is cached: do not change it. */
export function toJsonSchema(schema: z.ZodType): JsonSchema {
  const cached = jsonSchemas.get(schema);
  if (cached) return cached;
  const { $schema: _, ...published } = z.toJSONSchema(schema, {
    io: 'input',
    override({ jsonSchema: node }) {
      if (node.maximum === Number.MAX_SAFE_INTEGER) delete node.maximum;
      if (node.minimum === Number.MIN_SAFE_INTEGER) delete node.minimum;
    },
  });
  jsonSchemas.set(schema, published as JsonSchema);
  return published as JsonSchema;
}

export const PATH_ARGUMENT = /\{(\w+)\}/g;
