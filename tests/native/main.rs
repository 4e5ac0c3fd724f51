mod lessons;
mod live;
mod arrays;
mod codes;
mod study;
