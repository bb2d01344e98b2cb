export const TABLE_SELECTOR = 'table,[role=table],[role=grid],[role=treegrid]';
export const ROW_SELECTOR = 'tr,[role=row]';
export const CELL_SELECTOR = 'td,[role=cell],[role=gridcell]';
export const COLUMN_HEADER_SELECTOR = '[role=columnheader],th[scope^=col],thead :is(th,td),tr:not(:has(> td)) > th';
