import { CSV_FILE, TEXT_FILE } from '../support/upload-files.ts';
import { defineLibraryTests } from './library-tests.ts';

const ZONE = 'Drop files here to upload';
const createPage = (
  options: string,
) => `<link rel=stylesheet href=/node_modules/dropzone/dist/dropzone.css><script src=/node_modules/dropzone/dist/dropzone-min.js></script>
  <form><label>Title <input></label><div id=zone class=dropzone></div></form><script>
  const zone = new Dropzone('#zone', { url: '/api/files', ${options} });
  zone.on('queuecomplete', () => appendText('Stored: ' + zone.getFilesWithStatus('success').map(({ name, size }) => name + ' ' + size).join(', ')))</script>`;

defineLibraryTests({
  Dropzone: {
    page: createPage(''),
    scenarios: {
      'uploads several files': [
        `fillForm: { ${ZONE}: [${CSV_FILE}, ${TEXT_FILE}], Title: A }`,
        'expectText: "Stored: sales.csv 12, notes.txt 11"',
      ],
    },
  },
  'Dropzone without a file chooser': {
    page: createPage('clickable: false'),
    scenarios: { 'receives a drop': [`fillForm: { ${ZONE}: ${CSV_FILE} }`, 'expectText: "Stored: sales.csv 12"'] },
  },
  'Dropzone with restrictions': {
    page: createPage('maxFiles: 1, acceptedFiles: ".csv"'),
    scenarios: {
      'fails for two files': [
        `fillForm: { ${ZONE}: [${CSV_FILE}, ${TEXT_FILE}] }  # invalid-value: accepts only one file`,
      ],
      'fails for a rejected file': [`fillForm: { ${ZONE}: ${TEXT_FILE} }  # action-failed: upload files of this type`],
      'passes for an expected rejection': [`fillForm: { ${ZONE}: ${TEXT_FILE} }, outcome: error`],
    },
  },
  'Dropzone with a failing server': {
    page: createPage('url: "/api/files?status=500"'),
    scenarios: { fails: [`fillForm: { ${ZONE}: ${CSV_FILE} }  # action-failed: 500`] },
  },
});
