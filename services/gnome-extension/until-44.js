const {Gio, GLib, Meta, Shell, St} = imports.gi;
const Main = imports.ui.main;

function init() {
    return new Bridge();
}
