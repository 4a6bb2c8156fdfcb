// Converts many files in one run of LibreOffice. `--convert-to` takes one format a run, so a macro does the work.

import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';

const FILTERS = {
  fodt: { docx: 'MS Word 2007 XML', odt: 'writer8', pdf: 'writer_pdf_Export', doc: 'MS Word 97' },
  fods: { xlsx: 'Calc MS Excel 2007 XML', ods: 'calc8', pdf: 'calc_pdf_Export' },
  fodp: { pptx: 'Impress MS PowerPoint 2007 XML', odp: 'impress8', pdf: 'impress_pdf_Export' },
};

const CONVERT = `
Sub Convert(source, target, filter)
  Dim loading(0) As New com.sun.star.beans.PropertyValue
  Dim saving(0) As New com.sun.star.beans.PropertyValue
  loading(0).Name = "Hidden" : loading(0).Value = True
  saving(0).Name = "FilterName" : saving(0).Value = filter
  document = StarDesktop.loadComponentFromURL(source, "_blank", 0, loading())
  document.storeToURL(target, saving())
  document.close(True)
End Sub`;

const LIBRARY = 'xmlns:library="http://openoffice.org/2000/library"';

export class LibreOffice {
  #folder;
  #calls = [];

  constructor(folder) {
    this.#folder = folder;
  }

  /** Queues a flat OpenDocument file. `converted()` gives the result after `convertAll`. */
  queue(xml, from, to) {
    const [source, target] = [from, to].map((extension) =>
      join(this.#folder, `${this.#calls.length}.${extension}`),
    );
    writeFileSync(source, xml);
    this.#calls.push(
      `Convert("${pathToFileURL(source)}", "${pathToFileURL(target)}", "${FILTERS[from][to]}")`,
    );
    return { converted: () => readFileSync(target) };
  }

  async convertAll() {
    if (this.#calls.length === 0) return;
    const macro = `Sub Main\nOn Error Resume Next\n${this.#calls.join('\n')}\nStarDesktop.terminate()\nEnd Sub${CONVERT}`;
    const profile = join(this.#folder, 'profile');
    const files = {
      // Without this the first start would replace the macros.
      'registrymodifications.xcu': `<oor:items xmlns:oor="http://openoffice.org/2001/registry"><item oor:path="/org.openoffice.Setup/Office"><prop oor:name="ooSetupInstCompleted"><value>true</value></prop></item></oor:items>`,
      'basic/script.xlc': `<library:libraries ${LIBRARY}><library:library library:name="Standard" library:link="false"/></library:libraries>`,
      'basic/Standard/script.xlb': `<library:library ${LIBRARY} library:name="Standard"><library:element library:name="Batch"/></library:library>`,
      'basic/Standard/Batch.xba': `<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Batch" script:language="StarBasic">${macro}</script:module>`,
    };
    for (const [name, xml] of Object.entries(files)) {
      const path = join(profile, 'user', name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, xml);
    }
    const options = [`-env:UserInstallation=${pathToFileURL(profile)}`, '--headless', '--norestore'];
    await promisify(execFile)('soffice', [...options, 'macro:///Standard.Batch.Main'], { timeout: 600_000 });
  }
}
