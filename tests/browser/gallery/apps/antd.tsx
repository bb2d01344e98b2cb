import * as Antd from 'antd';
import type { Dayjs } from 'dayjs';
import { IMaskInput } from 'react-imask';
import {
  BILLING,
  COUNTRIES,
  type FormValues,
  getOptionLabel,
  INITIAL_FORM_VALUES,
  type Member,
  NAME_ERROR,
  PHONE_MASK,
  PLANS,
  REVERTED_PLAN,
  SKILLS,
} from './data';
import { type DialogProps, type FormProps, mountGallery, type TableProps } from './gallery';

const { Item } = Antd.Form;

function Form({ onSubmit }: FormProps) {
  const submitValues = ({ start, country, ...values }: Omit<FormValues, 'start'> & { start?: Dayjs }) =>
    onSubmit({ ...values, country: country ?? '', start: start?.format('YYYY-MM-DD') ?? '' });
  return (
    <Antd.Form
      name="member"
      layout="vertical"
      initialValues={{ ...INITIAL_FORM_VALUES, country: undefined, start: undefined }}
      onFinish={submitValues}
    >
      <Item label="Full name" name="name" rules={[{ required: true, message: NAME_ERROR }]}>
        <Antd.Input />
      </Item>
      <Item label="Notes" name="notes">
        <Antd.Input.TextArea />
      </Item>
      <Item label="Plan" name="plan" normalize={(plan, previousPlan) => (plan === REVERTED_PLAN ? previousPlan : plan)}>
        <Antd.Select options={PLANS} />
      </Item>
      <Item label="Country" name="country">
        <Antd.Select showSearch={{ optionFilterProp: 'label' }} allowClear options={COUNTRIES} />
      </Item>
      <Item label="Skills" name="skills">
        <Antd.Select mode="multiple" options={SKILLS} />
      </Item>
      <Item label="Billing" name="billing">
        <Antd.Radio.Group options={BILLING} />
      </Item>
      <Item name="terms" valuePropName="checked">
        <Antd.Checkbox>Accept terms</Antd.Checkbox>
      </Item>
      <Item label="Email alerts" name="alerts">
        <Antd.Switch />
      </Item>
      <Item label="Seats" name="seats">
        <Antd.Slider min={1} max={20} ariaLabelForHandle="Seats" />
      </Item>
      <Item label="Phone" name="phone" trigger="onAccept">
        <IMaskInput mask={PHONE_MASK} />
      </Item>
      <Item label="Start date" name="start">
        <Antd.DatePicker />
      </Item>
      <Antd.Button type="primary" htmlType="submit">
        Create member
      </Antd.Button>
    </Antd.Form>
  );
}

function Table({ members, onEdit, onDelete }: TableProps) {
  const renderRowMenu = (member: Member) => (
    <Antd.Dropdown
      trigger={['click']}
      menu={{
        items: [
          { key: 'edit', label: 'Edit', onClick: () => onEdit(member) },
          { key: 'delete', label: 'Delete', danger: true, onClick: () => onDelete(member) },
        ],
      }}
    >
      <Antd.Button>Actions</Antd.Button>
    </Antd.Dropdown>
  );
  const columns = [
    { title: 'Name', dataIndex: 'name' },
    { title: 'Plan', dataIndex: 'plan', render: (plan: string) => getOptionLabel(PLANS, plan) },
    { key: 'menu', render: renderRowMenu },
  ];
  return <Antd.Table rowKey="id" columns={columns} dataSource={members} />;
}

function EditDialog({ open, member, onCancel, onConfirm }: DialogProps) {
  const [form] = Antd.Form.useForm();
  return (
    <Antd.Modal title="Edit member" open={open} okText="Save" onOk={form.submit} onCancel={onCancel}>
      <Antd.Form
        name="edit"
        form={form}
        initialValues={member}
        onFinish={(draft) => onConfirm({ ...member, ...draft })}
      >
        <Item label="Full name" name="name">
          <Antd.Input />
        </Item>
        <Item label="Plan" name="plan">
          <Antd.Select options={PLANS} />
        </Item>
      </Antd.Form>
    </Antd.Modal>
  );
}

function DeleteDialog({ open, member, onCancel, onConfirm }: DialogProps) {
  return (
    <Antd.Modal title="Delete member" open={open} okText="Delete" onOk={() => onConfirm(member)} onCancel={onCancel}>
      {member.name} will lose access.
    </Antd.Modal>
  );
}

mountGallery({ Form, Table, EditDialog, DeleteDialog, showToast: (message) => Antd.message.success(message) });
