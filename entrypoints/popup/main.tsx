import '../../core/ui/theme.css';
import '../../core/ui/popup/popup.css';
import '../../core/ui/popup/unread/unread.css';
import { render } from 'preact';
import { Popup } from '../../core/ui/popup/popup';
import type { PopupState } from '../../core/ui/popup/state';
import { actionsFor } from './actions';
import { follow } from './follow';

const { refresh, select } = follow((state: PopupState) => {
  render(<Popup state={state} actions={{ ...actionsFor(state.tabId, refresh), select }} />, document.body);
});
