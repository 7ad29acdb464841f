// The extension API as far as the background uses it, in memory. It outlives a worker, as the browser's does.

function event() {
  const listeners = new Set<(...values) => unknown>();
  return {
    listeners,
    addListener: (listener) => listeners.add(listener),
    removeListener: (listener) => listeners.delete(listener),
    fire: (...values) => Promise.all([...listeners].map((listener) => listener(...values))),
  };
}

function storageArea(onChanged) {
  const items = new Map<string, string>();
  const change = (entries) => {
    const changes = {};
    for (const [key, newValue] of entries) {
      if (newValue === undefined && !items.delete(key)) continue;
      if (newValue !== undefined) items.set(key, JSON.stringify(newValue));
      changes[key] = { newValue };
    }
    if (Object.keys(changes).length > 0) void onChanged.fire(changes);
  };
  const area = {
    items,
    onChanged,
    full: false,
    /** All that was ever written, for a value that is removed later has still been on the disk. */
    written: [] as string[],
    getKeys: async () => [...items.keys()],
    async get(keys) {
      const wanted = [keys ?? [...items.keys()]].flat().filter((key) => items.has(key));
      return Object.fromEntries(wanted.map((key) => [key, JSON.parse(items.get(key))]));
    },
    async set(values) {
      if (area.full) throw new Error('QUOTA_BYTES quota exceeded');
      area.written.push(JSON.stringify(values));
      change(Object.entries(values));
    },
    remove: async (keys) => change([keys].flat().map((key) => [key])),
  };
  return area;
}

export function extensionApi(granted: Set<string>) {
  const events = [];
  const on = (...names) => Object.fromEntries(names.map((name) => [name, events[events.push(event()) - 1]]));
  const nothing = async () => undefined;
  const button = new Map<number | undefined, object>();
  const setButton =
    (property, key) =>
    async ({ tabId, ...details }) =>
      void button.set(tabId, { ...button.get(tabId), [property]: details[key] });
  const urls = new Map<number, string>();
  const tabOf = (id) => ({ id, url: urls.get(id) });

  const api = {
    runtime: {
      id: 'fair-witness',
      getURL: (path) => `chrome-extension://fair-witness${path}`,
      ...on('onMessage', 'onStartup', 'onInstalled'),
    },
    storage: { local: storageArea(on('changed').changed), session: storageArea(on('changed').changed) },
    permissions: {
      getAll: async () => ({ origins: [...granted] }),
      contains: async ({ origins }) => origins.every((pattern) => granted.has(pattern)),
      ...on('onAdded', 'onRemoved'),
    },
    action: {
      setTitle: setButton('title', 'title'),
      setBadgeText: setButton('badge', 'text'),
      setBadgeBackgroundColor: setButton('colour', 'color'),
      setBadgeTextColor: nothing,
      setIcon: setButton('icon', 'path'),
    },
    tabs: {
      get: async (id) => tabOf(id),
      query: async () => [...urls.keys()].map(tabOf),
      sendMessage: async () => granted.size > 0,
      ...on('onUpdated', 'onRemoved'),
    },
    scripting: {
      getRegisteredContentScripts: async () => [],
      registerContentScripts: nothing,
      updateContentScripts: nothing,
      unregisterContentScripts: nothing,
    },
    contextMenus: { create: nothing, update: nothing, removeAll: nothing, ...on('onClicked') },
  };
  return {
    api,
    button: (tab) => ({ title: '', badge: '', ...button.get(undefined), ...button.get(tab) }),
    /** The browser resets a tab's button when the tab navigates. */
    navigate(tab, url) {
      urls.set(tab, url);
      button.delete(tab);
      return api.tabs.onUpdated.fire(tab, { status: 'complete' }, tabOf(tab));
    },
    dropListeners() {
      for (const { listeners } of events) listeners.clear();
    },
  };
}
