// Tells a11yd where the windows are, and holds keys for it. It answers nobody but the owner of a11yd's bus name.
const DAEMON = 'org.a11yd.Platform';
const PATH = '/org/a11yd/Shell';
const INTERFACE = 'org.a11yd.Shell1';
const LEASE = 900; // milliseconds; plain keys go back to the app unless a11yd keeps asking for them
const XML = `<node><interface name="${INTERFACE}">
  <method name="State"><arg type="s" direction="out"/></method>
  <method name="Hold"><arg type="a{sb}" direction="in"/><arg type="b" direction="in"/><arg type="as" direction="out"/></method>
</interface></node>`;

const box = ({x, y, width, height}) => [x, y, width, height];

class Bridge {
    enable() {
        this._held = new Map();
        this._owner = null;
        this._object = Gio.DBusExportedObject.wrapJSObject(XML, this);
        this._object.export(Gio.DBus.session, PATH);
        this._watch = Gio.bus_watch_name(Gio.BusType.SESSION, DAEMON, Gio.BusNameWatcherFlags.NONE,
            (_bus, _name, owner) => this._serve(owner), () => this._serve(null));
        const changed = () => this._tell('Changed', null);
        global.display.connectObject('restacked', changed, 'notify::focus-window', () => this._refocus(),
            'accelerator-activated', (_display, action) => this._press(action), this);
        Main.overview.connectObject('showing', changed, 'hidden', changed, this);
        Main.layoutManager.connectObject('monitors-changed', changed, this);
        this._refocus();
    }

    disable() {
        this._tell('Changed', null);
        this._serve(null);
        Gio.bus_unwatch_name(this._watch);
        for (const source of [global.display, Main.overview, Main.layoutManager, this._window])
            source?.disconnectObject(this);
        this._object.unexport();
    }

    StateAsync(_arguments, call) {
        if (!this._allows(call))
            return;
        const workspace = global.workspace_manager.get_active_workspace();
        const shown = global.get_window_actors().map(actor => actor.meta_window)
            .filter(window => window.showing_on_its_workspace() && window.located_on_workspace(workspace));
        const windows = shown.map(window => {
            const isX11 = window.get_client_type() === Meta.WindowClientType.X11;
            const frame = window.get_frame_rect();
            return {
                id: window.get_stable_sequence(), title: window.get_title() ?? '', app: window.get_wm_class() ?? '',
                pid: window.get_pid(), box: box(isX11 ? window.frame_rect_to_client_rect(frame) : frame), isX11,
                isMenu: window.get_window_type() >= Meta.WindowType.DROPDOWN_MENU,
                hasFocus: window === global.display.focus_window && Main.modalCount === 0,
            };
        });
        // Where the whole stage is scaled, its units are pixels already.
        const isInPixels = St.ThemeContext.get_for_stage(global.stage).scale_factor > 1;
        const monitors = Main.layoutManager.monitors.map(monitor =>
            [box(monitor), isInPixels ? 1 : global.display.get_monitor_scale(monitor.index)]);
        const [x, y, modifiers] = global.get_pointer();
        call.return_value(new GLib.Variant('(s)', [JSON.stringify({windows, monitors, pointer: [x, y], modifiers})]));
    }

    // Takes each key with whether it may repeat, and answers with those that could not be had.
    HoldAsync([keys, isLeased], call) {
        if (!this._allows(call))
            return;
        this._release(key => !(key in keys));
        for (const [key, repeats] of Object.entries(keys).filter(([key]) => !this._held.has(key))) {
            const flags = repeats ? Meta.KeyBindingFlags.NONE : Meta.KeyBindingFlags.IGNORE_AUTOREPEAT;
            const action = global.display.grab_accelerator(key, flags);
            if (action !== Meta.KeyBindingAction.NONE)
                Main.wm.allowKeybinding(Meta.external_binding_name_for_action(action), Shell.ActionMode.NORMAL);
            this._held.set(key, action);
        }
        if (isLeased)
            this._lease = setTimeout(() => this._release(() => true), LEASE);
        const refused = [...this._held].filter(([, action]) => action === Meta.KeyBindingAction.NONE);
        call.return_value(new GLib.Variant('(as)', [refused.map(([key]) => key)]));
    }

    _allows(call) {
        if (call.get_sender() !== this._owner)
            call.return_dbus_error('org.freedesktop.DBus.Error.AccessDenied', 'Only a11yd may ask.');
        return call.get_sender() === this._owner;
    }

    _serve(owner) {
        this._release(() => true);
        this._owner = owner;
        this._tell('Changed', null);
    }

    _release(isUnwanted) {
        if (this._lease)
            clearTimeout(this._lease);
        this._lease = null;
        for (const [key, action] of [...this._held].filter(([own]) => isUnwanted(own))) {
            if (action !== Meta.KeyBindingAction.NONE)
                global.display.ungrab_accelerator(action);
            this._held.delete(key);
        }
    }

    _press(action) {
        for (const [key] of [...this._held].filter(([, own]) => own === action))
            this._tell('Pressed', new GLib.Variant('(s)', [key]));
    }

    _refocus() {
        const changed = () => this._tell('Changed', null);
        this._window?.disconnectObject(this);
        this._window = global.display.focus_window;
        this._window?.connectObject('position-changed', changed, 'size-changed', changed, 'notify::title', changed, this);
        changed();
    }

    _tell(signal, values) {
        if (this._owner)
            Gio.DBus.session.emit_signal(this._owner, PATH, INTERFACE, signal, values);
    }
}
