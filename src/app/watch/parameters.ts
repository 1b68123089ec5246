export const watchViewParameters = {};
