import * as Mui from '@mui/material';
import { AdapterDayjs } from '@mui/x-date-pickers/AdapterDayjs';
import { DatePicker } from '@mui/x-date-pickers/DatePicker';
import { LocalizationProvider } from '@mui/x-date-pickers/LocalizationProvider';
import { type Ref, useEffect, useState } from 'react';
import { IMaskInput } from 'react-imask';
import { BILLING, COUNTRIES, getOptionLabel, type Member, type Option, PHONE_MASK, PLANS, SKILLS } from './data';
import { type DialogProps, type FormProps, mountGallery, type TableProps, useMemberForm } from './gallery';

const renderMenuItems = (options: Option[]) =>
  options.map(({ value, label, disabled }) => (
    <Mui.MenuItem key={value} value={value} disabled={disabled}>
      {label}
    </Mui.MenuItem>
  ));

type MaskProps = { ref: Ref<HTMLInputElement>; onChange(event: { target: { value: string } }): void };

function PhoneMask({ ref, onChange, ...props }: MaskProps) {
  return (
    <IMaskInput {...props} mask={PHONE_MASK} inputRef={ref} onAccept={(value) => onChange({ target: { value } })} />
  );
}

function Form(props: FormProps) {
  const { values, error, setFieldValue, submitForm } = useMemberForm(props);
  return (
    <Mui.Stack component="form" spacing={2} noValidate onSubmit={submitForm}>
      <Mui.TextField
        label="Full name"
        required
        error={Boolean(error)}
        helperText={error}
        value={values.name}
        onChange={(event) => setFieldValue('name', event.target.value)}
      />
      <Mui.TextField
        label="Notes"
        multiline
        value={values.notes}
        onChange={(event) => setFieldValue('notes', event.target.value)}
      />
      <Mui.TextField
        label="Plan"
        select
        value={values.plan}
        onChange={(event) => setFieldValue('plan', event.target.value)}
      >
        {renderMenuItems(PLANS)}
      </Mui.TextField>
      <Mui.Autocomplete
        options={COUNTRIES}
        onChange={(_, option) => setFieldValue('country', option?.value ?? '')}
        renderInput={(input) => <Mui.TextField {...input} label="Country" />}
      />
      <Mui.FormControl>
        <Mui.InputLabel id="skills-label">Skills</Mui.InputLabel>
        <Mui.Select
          multiple
          labelId="skills-label"
          label="Skills"
          value={values.skills}
          onChange={(event) => setFieldValue('skills', event.target.value as string[])}
        >
          {renderMenuItems(SKILLS)}
        </Mui.Select>
      </Mui.FormControl>
      <Mui.FormControl>
        <Mui.FormLabel id="billing-label">Billing</Mui.FormLabel>
        <Mui.RadioGroup
          row
          aria-labelledby="billing-label"
          value={values.billing}
          onChange={(_, value) => setFieldValue('billing', value)}
        >
          {BILLING.map((option) => (
            <Mui.FormControlLabel key={option.value} {...option} control={<Mui.Radio />} />
          ))}
        </Mui.RadioGroup>
      </Mui.FormControl>
      <Mui.FormControlLabel
        label="Accept terms"
        control={<Mui.Checkbox checked={values.terms} onChange={(_, isChecked) => setFieldValue('terms', isChecked)} />}
      />
      <Mui.FormControlLabel
        label="Email alerts"
        control={<Mui.Switch checked={values.alerts} onChange={(_, isChecked) => setFieldValue('alerts', isChecked)} />}
      />
      <Mui.Typography id="seats-label">Seats</Mui.Typography>
      <Mui.Slider
        aria-labelledby="seats-label"
        min={1}
        max={20}
        value={values.seats}
        onChange={(_, seats) => setFieldValue('seats', seats)}
      />
      <Mui.TextField
        label="Phone"
        value={values.phone}
        onChange={(event) => setFieldValue('phone', event.target.value)}
        slotProps={{ input: { inputComponent: PhoneMask as never } }}
      />
      <LocalizationProvider dateAdapter={AdapterDayjs}>
        <DatePicker label="Start date" onChange={(date) => setFieldValue('start', date?.format('YYYY-MM-DD') ?? '')} />
      </LocalizationProvider>
      <Mui.Button type="submit" variant="contained">
        Create member
      </Mui.Button>
    </Mui.Stack>
  );
}

function RowMenu({ member, onEdit, onDelete }: Omit<TableProps, 'members'> & { member: Member }) {
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  return (
    <>
      <Mui.Button aria-haspopup="true" onClick={(event) => setAnchor(event.currentTarget)}>
        Actions
      </Mui.Button>
      <Mui.Menu
        anchorEl={anchor}
        open={Boolean(anchor)}
        onClose={() => setAnchor(null)}
        onClick={() => setAnchor(null)}
      >
        <Mui.MenuItem onClick={() => onEdit(member)}>Edit</Mui.MenuItem>
        <Mui.MenuItem onClick={() => onDelete(member)}>Delete</Mui.MenuItem>
      </Mui.Menu>
    </>
  );
}

function Table({ members, ...actions }: TableProps) {
  return (
    <Mui.Table>
      <Mui.TableHead>
        <Mui.TableRow>
          <Mui.TableCell>Name</Mui.TableCell>
          <Mui.TableCell>Plan</Mui.TableCell>
          <Mui.TableCell />
        </Mui.TableRow>
      </Mui.TableHead>
      <Mui.TableBody>
        {members.map((member) => (
          <Mui.TableRow key={member.id}>
            <Mui.TableCell>{member.name}</Mui.TableCell>
            <Mui.TableCell>{getOptionLabel(PLANS, member.plan)}</Mui.TableCell>
            <Mui.TableCell>
              <RowMenu member={member} {...actions} />
            </Mui.TableCell>
          </Mui.TableRow>
        ))}
      </Mui.TableBody>
    </Mui.Table>
  );
}

function EditDialog({ open, member, onCancel, onConfirm }: DialogProps) {
  const [draft, setDraft] = useState(member);
  return (
    <Mui.Dialog open={open} onClose={onCancel}>
      <Mui.DialogTitle>Edit member</Mui.DialogTitle>
      <Mui.DialogContent>
        <Mui.TextField
          label="Full name"
          margin="normal"
          fullWidth
          value={draft.name}
          onChange={(event) => setDraft({ ...draft, name: event.target.value })}
        />
        <Mui.TextField
          label="Plan"
          margin="normal"
          fullWidth
          select
          value={draft.plan}
          onChange={(event) => setDraft({ ...draft, plan: event.target.value })}
        >
          {renderMenuItems(PLANS)}
        </Mui.TextField>
      </Mui.DialogContent>
      <Mui.DialogActions>
        <Mui.Button onClick={onCancel}>Cancel</Mui.Button>
        <Mui.Button onClick={() => onConfirm(draft)}>Save</Mui.Button>
      </Mui.DialogActions>
    </Mui.Dialog>
  );
}

function DeleteDialog({ open, member, onCancel, onConfirm }: DialogProps) {
  return (
    <Mui.Dialog open={open} onClose={onCancel}>
      <Mui.DialogTitle>Delete member</Mui.DialogTitle>
      <Mui.DialogContent>{member.name} will lose access.</Mui.DialogContent>
      <Mui.DialogActions>
        <Mui.Button onClick={onCancel}>Cancel</Mui.Button>
        <Mui.Button onClick={() => onConfirm(member)}>Delete</Mui.Button>
      </Mui.DialogActions>
    </Mui.Dialog>
  );
}

let showSnackbar: (message: string) => void;

function Toaster() {
  const [snackbar, setSnackbar] = useState({ key: 0, message: '', open: false });
  useEffect(() => {
    showSnackbar = (message) => setSnackbar(({ key }) => ({ key: key + 1, message, open: true }));
  }, []);
  const { key, ...snackbarProps } = snackbar;
  return (
    <Mui.Snackbar
      key={key}
      {...snackbarProps}
      autoHideDuration={4000}
      onClose={() => setSnackbar({ ...snackbar, open: false })}
    />
  );
}

mountGallery({ Form, Table, EditDialog, DeleteDialog, Toaster, showToast: (message) => showSnackbar(message) });
