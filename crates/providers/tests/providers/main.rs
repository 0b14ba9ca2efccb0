mod bundled;
mod format;
mod selection;
