// Ends a test run with one plain line, and says what the run left out.

export class SummaryReporter {
  constructor(missing) {
    this.missing = missing;
  }

  onTestRunEnd(modules, errors) {
    const states = modules.flatMap((module) =>
      Array.from(module.children.allTests(), (test) => test.result().state),
    );
    const count = (state) => states.filter((each) => each === state).length;
    const broken = errors.length + modules.filter((module) => module.errors().length > 0).length;
    for (const program of this.missing)
      console.log(`Left out: the tests that need ${program}, which is not installed.`);
    console.log(`${count('passed')} passed, ${count('failed') + broken} failed`);
  }
}
