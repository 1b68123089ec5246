export const studiesViewParameters = {};
