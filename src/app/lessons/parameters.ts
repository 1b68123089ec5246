export const lessonViewParameters = {};
