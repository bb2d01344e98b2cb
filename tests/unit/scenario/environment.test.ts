import { expect, test } from 'vitest';
import { readEnvironment } from '../../../src/scenario/environment.ts';
import { createProject } from '../../support/project.ts';

const project = createProject();

test.for([
  ['ENV_VALUE=plain text ', 'plain text'],
  ['export ENV_VALUE=exported', 'exported'],
  ['  ENV_VALUE = spaced', 'spaced'],
  ['# ENV_VALUE=old\nENV_VALUE=new # comment', 'new'],
  ['ENV_VALUE="a # b" # it\'s a "comment"', 'a # b'],
  ['ENV_VALUE=" a\\nb "', ' a\nb '],
  ["ENV_VALUE='C:\\new\\'", 'C:\\new\\'],
  ['ENV_VALUE="first\nsecond"', 'first\nsecond'],
  ['ENV_VALUE=a=b==', 'a=b=='],
  ['ENV_VALUE=', ''],
  ['ENV_VALUE= ', ''],
  ['ENV_VALUE="{"a":"b"}"', '{"a":"b"}'],
  ['ENV_VALUE="a\\"b"', 'a\\"b'],
  ["ENV_VALUE='it's'", "it's"],
])('the .env entry %j has the value %j with any line ending and byte order mark', ([entry, expected]) => {
  const text = `${entry}\nENV_NEXT=next\n`;
  for (const content of [text, `\ufeff${text.replaceAll('\n', '\r\n')}`]) {
    project.writeFiles({ '.env': content });
    const { ENV_VALUE, ENV_NEXT } = readEnvironment(project.getPath('.'));
    expect([ENV_VALUE, ENV_NEXT]).toEqual([expected, 'next']);
  }
});
