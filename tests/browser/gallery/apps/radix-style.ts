/** Radix components are unstyled. These rules, including the animations, follow the Radix documentation. */
export const STYLE = `
.popup { background: white; border: 1px solid #ccc; border-radius: 6px; padding: 4px; min-width: 160px; }
.popup [role=option], .popup [role=menuitem] { padding: 6px 10px; outline: none; }
.popup [data-highlighted], .popup [data-selected=true] { background: #e5e0ff; }
[cmdk-list] { max-height: 200px; overflow: auto; }
.overlay { position: fixed; inset: 0; background: #0006; }
.dialog { position: fixed; top: 30%; left: calc(50% - 200px); width: 360px; padding: 20px; background: white; }
.popup[data-state=open], .overlay[data-state=open], .dialog[data-state=open] { animation: appear 150ms ease-out; }
.fades[data-state=closed], .overlay[data-state=closed], .dialog[data-state=closed] { animation: vanish 150ms ease-in; }
@keyframes appear { from { opacity: 0; scale: 0.95; } }
@keyframes vanish { to { opacity: 0; scale: 0.95; } }
.box { width: 22px; height: 22px; padding: 0; vertical-align: middle; }
.switch { width: 42px; height: 24px; padding: 2px; border: 0; border-radius: 12px; background: #bbb; }
.switch[data-state=checked] { background: #65b; }
.thumb { display: block; width: 20px; height: 20px; border-radius: 50%; background: white; box-shadow: 0 0 3px; }
.switch .thumb { transition: translate 100ms; }
.switch .thumb[data-state=checked] { translate: 18px; }
.slider { position: relative; display: flex; align-items: center; height: 20px; }
.track { flex: 1; height: 4px; background: #bbb; }
`;
