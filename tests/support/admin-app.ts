import { servePages } from './project.ts';

const PAGE = `<h1>Admin</h1><p role="status"></p>
<form onsubmit="event.preventDefault(); logAction('wipe')">
  <label>Reason <input></label> <label>Code <input type="password"></label>
  <button data-ai-action="wipe" accesskey="w" CONFIRM_ATTRIBUTE>Wipe all</button>
</form>
<div id="bar" style="display: inline-flex"><button data-ai-action="wipe" CONFIRM_ATTRIBUTE onclick="logAction('wipe')" hidden>A</button></div>
<button data-ai-action="save" onclick="logAction(event.isTrusted ? 'trusted' : 'synthetic')">Save</button>
<span style="position: relative"><button onclick="logAction('covered')">Covered</button><i style="position: absolute; inset: -9px"></i></span>
<button data-ai-action="purge" data-ai-confirm hidden>Purge</button>
<input id="title">
<canvas style="position: fixed; left: 0; top: 400px" onclick="logAction('canvas')"></canvas>
<script>
  window.actionLog = [];
  function logAction(name) { actionLog.push(name); document.querySelector('p').textContent = 'Did ' + name; }
  window.__CORTEX_UI__ = { trigger: (action) => logAction(action === 'wipe' ? action : 'handler ' + action) };
  const registerTool = (name, execute, annotations) =>
    (document.modelContext ?? navigator.modelContext)?.registerTool({ name, description: name, execute, annotations });
  registerTool('archive', async () => ({ content: [{ type: 'text', text: logAction('tool') ?? 'Archived' }] }));
  registerTool('refuse', async () => ({ isError: true, content: [{ type: 'text', text: 'No way' }] }));
  registerTool('pay', async () => logAction('pay'), { consequentialHint: true });
</script>`;

/** Serves a page that logs each action in `window.actionLog`. At `/marked`, the wipe action has `data-ai-confirm`. */
export function serveAdminApp() {
  return servePages({
    '/': PAGE.replaceAll('CONFIRM_ATTRIBUTE', ''),
    '/marked': PAGE.replaceAll('CONFIRM_ATTRIBUTE', 'data-ai-confirm'),
  });
}
