import { javascript } from '@codemirror/lang-javascript';
import { EditorState } from '@codemirror/state';
import { placeholder } from '@codemirror/view';
import { basicSetup, EditorView } from 'codemirror';

window.createEditor = (parent, { doc = 'old', isReadOnly = false, placeholderText } = {}) =>
  new EditorView({
    doc,
    parent,
    extensions: [
      basicSetup,
      javascript(),
      EditorState.readOnly.of(isReadOnly),
      EditorView.theme({ '&': { height: '200px' } }),
      placeholderText ? placeholder(placeholderText) : [],
    ],
  });
