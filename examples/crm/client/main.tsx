import { createRoot } from 'react-dom/client';
import { App } from './app';
import { Toasts } from './ui/toasts';

createRoot(document.getElementById('root') as HTMLElement).render(
  <>
    <App />
    <Toasts />
  </>,
);
