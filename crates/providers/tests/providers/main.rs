mod format;
mod selection;
