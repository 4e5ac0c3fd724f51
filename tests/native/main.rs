mod lessons;
mod live;
