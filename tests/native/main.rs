mod lessons;
mod live;
mod arrays;
