// Application logic shared by all gallery apps. Each component library supplies a `ComponentSet`.
import { type ComponentType, type FormEvent, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { type FormValues, INITIAL_FORM_VALUES, MEMBERS, type Member, NAME_ERROR, REVERTED_PLAN } from './data';

export type FormProps = { onSubmit(values: FormValues): void };
export type TableProps = { members: Member[]; onEdit(member: Member): void; onDelete(member: Member): void };
/** `member` stays set while `open` is false, so that the dialog's exit animation can run. */
export type DialogProps = { open: boolean; member: Member; onCancel(): void; onConfirm(member: Member): void };

export type ComponentSet = {
  Form: ComponentType<FormProps>;
  Table: ComponentType<TableProps>;
  EditDialog: ComponentType<DialogProps>;
  DeleteDialog: ComponentType<DialogProps>;
  Toaster?: ComponentType;
  showToast(message: string): void;
};

type PageProps = {
  components: ComponentSet;
  sendRequest(requestLine: string, payload: object, message: string): Promise<void>;
};
type MemberForm = {
  values: FormValues;
  error: string;
  setFieldValue<Key extends keyof FormValues>(key: Key, value: FormValues[Key]): void;
  submitForm(event: FormEvent): void;
};

/** Form state hook for the libraries that have no form state management. */
export function useMemberForm({ onSubmit }: FormProps): MemberForm {
  const [values, setValues] = useState(INITIAL_FORM_VALUES);
  const [hasSubmitted, setHasSubmitted] = useState(false);
  return {
    values,
    error: hasSubmitted && !values.name ? NAME_ERROR : '',
    setFieldValue: (key, value) =>
      setValues((previousValues) => (value === REVERTED_PLAN ? previousValues : { ...previousValues, [key]: value })),
    submitForm(event) {
      event.preventDefault();
      setHasSubmitted(true);
      if (values.name) onSubmit(values);
    },
  };
}

function NewMemberPage({ components, sendRequest }: PageProps) {
  return (
    <>
      <h1>New member</h1>
      <components.Form onSubmit={(values) => sendRequest('POST /api/members', values, 'Member created')} />
    </>
  );
}

function MemberListPage({ components, sendRequest }: PageProps) {
  const [members, setMembers] = useState(MEMBERS);
  const [dialog, setDialog] = useState<{ kind: 'edit' | 'delete'; member: Member; key: number }>();
  const [open, setOpen] = useState(false);
  const createDialogOpener = (kind: 'edit' | 'delete') => (member: Member) => {
    setDialog({ kind, member, key: (dialog?.key ?? 0) + 1 });
    setOpen(true);
  };
  async function confirmDialog(member: Member) {
    if (dialog?.kind === 'edit') {
      await sendRequest(`PUT /api/members/${member.id}`, member, 'Member updated');
      setMembers(members.map((existingMember) => (existingMember.id === member.id ? member : existingMember)));
    } else {
      await sendRequest(`DELETE /api/members/${member.id}`, { deleted: member.id }, 'Member deleted');
      setMembers(members.filter((existingMember) => existingMember.id !== member.id));
    }
    setOpen(false);
  }
  const Dialog = dialog?.kind === 'edit' ? components.EditDialog : components.DeleteDialog;
  return (
    <>
      <h1>Members</h1>
      <components.Table members={members} onEdit={createDialogOpener('edit')} onDelete={createDialogOpener('delete')} />
      {dialog && (
        <Dialog
          key={dialog.key}
          open={open}
          member={dialog.member}
          onCancel={() => setOpen(false)}
          onConfirm={confirmDialog}
        />
      )}
    </>
  );
}

function Gallery({ components }: { components: ComponentSet }) {
  const [responseBody, setResponseBody] = useState<object>();
  async function sendRequest(requestLine: string, payload: object, message: string) {
    const [method, url = ''] = requestLine.split(' ');
    const response = await fetch(url, { method, body: JSON.stringify(payload) });
    setResponseBody(await response.json());
    components.showToast(message);
  }
  const Page = location.pathname === '/members/new' ? NewMemberPage : MemberListPage;
  return (
    <main style={{ maxWidth: 640, paddingBlock: 16 }}>
      <nav>
        <a href="/members">Members</a> · <a href="/members/new">New member</a>
      </nav>
      <Page components={components} sendRequest={sendRequest} />
      {responseBody && (
        <section>
          <h2>Received by the server</h2>
          <code>{Object.entries(responseBody).map(([key, value]) => `${key}=${value}; `)}</code>
        </section>
      )}
      {components.Toaster && <components.Toaster />}
    </main>
  );
}

export function mountGallery(components: ComponentSet): void {
  createRoot(document.getElementById('root') as HTMLElement).render(<Gallery components={components} />);
}
