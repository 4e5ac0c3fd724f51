mod lessons;
mod live;
mod arrays;
mod codes;
mod study;
mod imports;
mod runtime;
mod session;
