import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyDelta, deltaOf } from '../../../src/external-formats/uiap-graph-delta.ts';
import { buildPageGraph } from '../../../src/external-formats/uiap-page-graph.ts';

test('applying a delta to the previous page graph produces the next page graph', async () => {
  const nameArbitrary = fc.constantFrom('a', 'b', 'a#2', '', 'page');
  const { nodes } = fc.letrec((getArbitrary) => ({
    nodes: fc.array(getArbitrary('node'), { maxLength: 4 }),
    node: fc.oneof(
      { maxDepth: 3 },
      fc.record({
        kind: fc.constant('action'),
        name: nameArbitrary,
        role: nameArbitrary,
        states: fc.subarray(['disabled', 'loading']),
      }),
      fc.record({
        kind: fc.constant('field'),
        name: nameArbitrary,
        type: nameArbitrary,
        value: nameArbitrary,
        states: fc.constant([]),
      }),
      fc.record({ kind: fc.constantFrom('form', 'frame'), name: nameArbitrary, children: getArbitrary('nodes') }),
      fc.record({
        kind: fc.constant('entity'),
        type: nameArbitrary,
        texts: fc.array(nameArbitrary, { maxLength: 2 }),
        children: getArbitrary('nodes'),
      }),
    ),
  }));
  const screenArbitrary = nameArbitrary.map((heading) => ({ heading, title: '', url: 'http://app.test/' }));
  const graphArbitrary = fc
    .record({ screen: screenArbitrary, nodes })
    .map((page) => buildPageGraph(JSON.parse(JSON.stringify(page))));
  const property = fc.property(
    graphArbitrary,
    fc.array(graphArbitrary, { minLength: 1, maxLength: 4 }),
    (initialGraph, laterGraphs) => {
      let [patchedGraph, previousGraph] = [initialGraph, initialGraph];
      for (const nextGraph of laterGraphs) {
        patchedGraph = applyDelta(patchedGraph, JSON.parse(JSON.stringify(deltaOf(previousGraph, nextGraph))));
        expect(patchedGraph).toEqual(nextGraph);
        expect(deltaOf(nextGraph, nextGraph)).toEqual({ removed: [], put: [] });
        previousGraph = nextGraph;
      }
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 300 });
});
