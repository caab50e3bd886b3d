/* Frames in the core profile. Each makes its objects anew, so that it reads from top to bottom. */
#include "frame.h"

#define POSITION "layout(location = 0) in vec3 position;"
#define CAMERA "uniform mat4 projection, view;"
#define PLACED "void main() { gl_Position = projection * view * model * vec4(position, 1); }"

static GLuint use_with_camera(const char *vertex) {
    GLuint program = use(vertex, ORANGE);
    SEND(program, "projection", lens());
    SEND(program, "view", camera());
    return program;
}

static GLuint use_usual(void) { return use_with_camera(POSITION CAMERA "uniform mat4 model;" PLACED); }

static void draw_cube(GLuint program, Mat model) {
    SEND(program, "model", model);
    glDrawArrays(GL_TRIANGLES, 0, 36);
}

static void draw_three(GLuint program) {
    for (int i = 0; i < 3; i++) draw_cube(program, place(i));
}

static void start(void) {
    clear();
    new_array(CUBE_BYTES, cube());
}

static void plain(void) {
    start();
    draw_three(use_usual());
}

/* Where the vertices and matrices come from */

static void mapped(void) {
    clear();
    new_array(CUBE_BYTES, NULL);
    memcpy(glMapBuffer(GL_ARRAY_BUFFER, GL_WRITE_ONLY), cube(), CUBE_BYTES / 2);
    glUnmapBuffer(GL_ARRAY_BUFFER);
    void *rest = glMapBufferRange(GL_ARRAY_BUFFER, CUBE_BYTES / 2, CUBE_BYTES / 2, GL_MAP_WRITE_BIT | GL_MAP_FLUSH_EXPLICIT_BIT);
    memcpy(rest, cube() + 54, CUBE_BYTES / 2);
    glFlushMappedBufferRange(GL_ARRAY_BUFFER, 0, CUBE_BYTES / 2);
    glUnmapBuffer(GL_ARRAY_BUFFER);
    draw_three(use_usual());
}

static void persistently_mapped(void) {
    GLbitfield flags = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    clear();
    new_array(0, NULL);
    glBufferStorage(GL_ARRAY_BUFFER, CUBE_BYTES, NULL, flags);
    memcpy(glMapBufferRange(GL_ARRAY_BUFFER, 0, CUBE_BYTES, flags), cube(), CUBE_BYTES);
    draw_three(use_usual());
}

static void copied_buffer(void) {
    clear();
    new_array(CUBE_BYTES, NULL);
    new_buffer(GL_COPY_READ_BUFFER, CUBE_BYTES, cube());
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_ARRAY_BUFFER, 0, 0, CUBE_BYTES);
    draw_three(use_usual());
}

static void uniform_blocks(void) {
    start();
    GLuint program = use(POSITION "layout(std140) uniform Camera { vec3 eye; float time; mat4 view, projection; };"
                         "layout(std140, binding = 2) uniform Object { mat4 model; };" PLACED, ORANGE);
    struct { float eye_and_time[4]; Mat view, projection; } block = {{0}, camera(), lens()};
    glUniformBlockBinding(program, glGetUniformBlockIndex(program, "Camera"), 1);
    glBindBufferBase(GL_UNIFORM_BUFFER, 1, new_buffer(GL_UNIFORM_BUFFER, sizeof block, &block));
    Mat models[] = {[0] = place(0), [4] = place(1), [8] = place(2)};
    GLuint buffer = new_buffer(GL_UNIFORM_BUFFER, sizeof models, models);
    for (int i = 0; i < 3; i++) {
        glBindBufferRange(GL_UNIFORM_BUFFER, 2, buffer, 4 * i * sizeof(Mat), sizeof(Mat));
        glDrawArrays(GL_TRIANGLES, 0, 36);
    }
}

static void row_major_block(void) {
    start();
    GLuint program = use(POSITION "layout(std140, row_major) uniform Camera { mat4 view; layout(column_major) mat4 projection; };"
                         "uniform mat4 model;" PLACED, ORANGE);
    Mat block[] = {transposed(camera()), lens()};
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, new_buffer(GL_UNIFORM_BUFFER, sizeof block, block));
    draw_three(program);
}

static void instanced_attribute(void) {
    start();
    use_with_camera(POSITION CAMERA "layout(location = 1) in mat4 model;" PLACED);
    Mat models[] = {place(0), place(1), place(2)};
    new_buffer(GL_ARRAY_BUFFER, sizeof models, models);
    for (size_t i = 0; i < 4; i++) {
        glVertexAttribPointer(1 + i, 4, GL_FLOAT, GL_FALSE, sizeof(Mat), (void *)(16 * i));
        glEnableVertexAttribArray(1 + i);
        glVertexAttribDivisor(1 + i, 1);
    }
    glDrawArraysInstanced(GL_TRIANGLES, 0, 36, 2);
    glDrawArraysInstancedBaseInstance(GL_TRIANGLES, 0, 36, 1, 2);
}

static void instanced_by_id(void) {
    start();
    GLuint program = use_with_camera(POSITION CAMERA "uniform mat4 models[3];\n#define model models[gl_InstanceID]\n" PLACED);
    Mat models[] = {place(0), place(1), place(2)};
    glUniformMatrix4fv(glGetUniformLocation(program, "models"), 3, GL_FALSE, models[0].m);
    glDrawArraysInstanced(GL_TRIANGLES, 0, 36, 3);
}

static void multi_draw(void) {
    unsigned short indices[18];
    for (int i = 0; i < 18; i++) indices[i] = i;
    start();
    new_buffer(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices);
    GLuint program = use_usual();
    SEND(program, "model", place(0));
    glMultiDrawArrays(GL_TRIANGLES, (GLint[]){0, 18}, (GLsizei[]){18, 18}, 2);
    SEND(program, "model", place(1));
    glMultiDrawElementsBaseVertex(GL_TRIANGLES, (GLsizei[]){18, 18}, GL_UNSIGNED_SHORT, (const void *[]){0, 0}, 2, (GLint[]){0, 18});
    SEND(program, "model", place(2));
    for (int half = 0; half < 2; half++) glDrawRangeElementsBaseVertex(GL_TRIANGLES, 0, 17, 18, GL_UNSIGNED_SHORT, 0, 18 * half);
}

static void indirect(void) {
    unsigned short indices[36];
    for (int i = 0; i < 36; i++) indices[i] = i;
    GLuint commands[] = {36, 1, 0, 0, /* and for elements: */ 12, 1, 0, 0, 0, 24, 1, 6, 6, 0};
    start();
    new_buffer(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices);
    new_buffer(GL_DRAW_INDIRECT_BUFFER, sizeof commands, commands);
    GLuint program = use_usual();
    SEND(program, "model", place(0));
    glDrawArraysIndirect(GL_TRIANGLES, 0);
    SEND(program, "model", place(1));
    glMultiDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_SHORT, (void *)16, 2, 0);
}

/* Framebuffer objects */

static GLuint new_target(int width, int height, int has_color) {
    GLuint framebuffer, textures[2];
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glGenTextures(2, textures);
    glBindTexture(GL_TEXTURE_2D, textures[0]);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_DEPTH_COMPONENT24, width, height);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, textures[0], 0);
    if (has_color) {
        glBindTexture(GL_TEXTURE_2D, textures[1]);
        glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, width, height);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, textures[1], 0);
    } else {
        glDrawBuffer(GL_NONE);
    }
    glViewport(0, 0, width, height);
    return textures[has_color];
}

static void to_window(void) {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glViewport(0, 0, WIDTH, HEIGHT);
}

static const float SQUARE[] = {-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0};
static const char *TEXTURED = "in vec2 uv; uniform sampler2D image; out vec4 color; void main() { color = texture(image, uv); }";

static void copy_texture(GLuint texture, Mat transform) {
    glDisable(GL_DEPTH_TEST);
    glBindTexture(GL_TEXTURE_2D, texture);
    new_array(sizeof SQUARE, SQUARE);
    GLuint program = use(POSITION "uniform mat4 vertexTransform; out vec2 uv;"
                         "void main() { uv = position.xy / 2 + 0.5; gl_Position = vertexTransform * vec4(position, 1); }", TEXTURED);
    SEND(program, "vertexTransform", transform);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

static void through_texture(void) {
    GLuint picture = new_target(WIDTH, HEIGHT, 1);
    plain();
    to_window();
    glClear(GL_COLOR_BUFFER_BIT);
    copy_texture(picture, identity());
}

static void through_blit(void) {
    new_target(WIDTH, HEIGHT, 1);
    plain();
    to_window();
    glBlitFramebuffer(0, 0, WIDTH, HEIGHT, 0, 0, WIDTH, HEIGHT, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

static void post_processed(void) {
    GLuint picture = new_target(WIDTH, HEIGHT, 1);
    plain();
    GLuint second = new_target(WIDTH, HEIGHT, 1);
    copy_texture(picture, identity());
    to_window();
    copy_texture(second, identity());
}

static void stretched_texture(void) {
    GLuint picture = new_target(1024, 1024, 1);
    plain();
    to_window();
    copy_texture(picture, identity());
}

/* As Qt does: the widget's picture, and then the rest of the window over it. */
static void widget(void) {
    GLuint picture = new_target(WIDTH / 2, HEIGHT / 2, 1);
    plain();
    to_window();
    copy_texture(picture, scaled(0.5, 0.5, 1));
    copy_texture(0, identity());
}

static void drawn_once(void) {
    static GLuint picture;
    if (frame == 1) {
        picture = new_target(WIDTH, HEIGHT, 1);
        plain();
    }
    to_window();
    copy_texture(picture, identity());
}

static void drawn_over_texture(void) {
    through_texture();
    glEnable(GL_DEPTH_TEST);
    glClear(GL_DEPTH_BUFFER_BIT);
    new_array(CUBE_BYTES, cube());
    draw_cube(use_usual(), moved(0, 2, 0));
}

static void two_textures(void) {
    GLuint first = new_target(WIDTH, HEIGHT, 1);
    start();
    draw_cube(use_usual(), moved(0, 2, 0));
    through_texture();
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    copy_texture(first, identity());
    glDisable(GL_BLEND);
}

static void copied_from_window(void) {
    glViewport(0, 0, 128, 128);
    plain();
    glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 0, 0, 128, 128, 0);
    to_window();
    plain();
}

static void draw_shadow_map(Mat projection) {
    new_target(256, 256, 0);
    start();
    glEnable(GL_CULL_FACE);
    glCullFace(GL_FRONT);
    GLuint program = use(POSITION "uniform mat4 lightSpace, model;"
                         "void main() { gl_Position = lightSpace * model * vec4(position, 1); }", "void main() {}");
    SEND(program, "lightSpace", times(projection, times(moved(0, 0, -9), about_x(1.2))));
    draw_three(program);
    draw_cube(program, moved(0, 2, 0));
    glCullFace(GL_BACK);
    to_window();
}

static void sun_shadow(void) {
    draw_shadow_map(ortho(-5, 5, -5, 5, 1, 20));
    plain();
}

static void spot_shadow_and_texture(void) {
    draw_shadow_map(perspective(90, 1, 1, 20));
    through_texture();
}

static void spot_shadow_and_orthographic(void) {
    draw_shadow_map(perspective(90, 1, 1, 20));
    GLuint picture = new_target(WIDTH, HEIGHT, 1);
    start();
    GLuint program = use_usual();
    SEND(program, "projection", ortho(-4, 4, -3, 3, 1, 20));
    draw_three(program);
    to_window();
    copy_texture(picture, identity());
}

/* What real frames hold beside their objects */

static const char *BLUE = "out vec4 color; void main() { color = vec4(0, 0.5, 1, 1); }";

static GLuint use_blue(void) {
    GLuint program = use(POSITION CAMERA "uniform mat4 model;" PLACED, BLUE);
    SEND(program, "projection", lens());
    SEND(program, "view", camera());
    return program;
}

static void skybox_last(void) {
    plain();
    glDepthFunc(GL_LEQUAL);
    GLuint program = use(POSITION CAMERA "void main() { gl_Position = (projection * mat4(mat3(view)) * vec4(position, 1)).xyww; }", BLUE);
    SEND(program, "projection", lens());
    SEND(program, "view", camera());
    glDrawArrays(GL_TRIANGLES, 0, 36);
    glDepthFunc(GL_LESS);
}

static void skybox_first(void) {
    start();
    GLuint program = use_blue();
    SEND(program, "view", times(about_x(0.4), about_y(0.5)));
    glDepthMask(GL_FALSE);
    draw_cube(program, scaled(2, 2, 2));
    glDepthMask(GL_TRUE);
    draw_three(use_usual());
}

static void skybox_around(void) {
    plain();
    GLuint program = use_blue();
    glEnable(GL_CULL_FACE);
    glCullFace(GL_FRONT);
    draw_cube(program, scaled(30, 30, 30));
    glDisable(GL_CULL_FACE);
}

static void draw_overlay(void) {
    glDisable(GL_DEPTH_TEST);
    new_array(sizeof SQUARE, SQUARE);
    GLuint program = use(POSITION "uniform mat4 projection, model;"
                         "void main() { gl_Position = projection * model * vec4(position, 1); }", BLUE);
    SEND(program, "projection", ortho(0, WIDTH, HEIGHT, 0, -1, 1));
    for (int i = 0; i < 3; i++) { /* a panel, a bar on it, and one that has slid out of the window */
        SEND(program, "model", times(moved(i < 2 ? 50 : -90, 20, 0), scaled(40 - 10 * i, 10, 1)));
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }
}

static void overlay(void) {
    plain();
    draw_overlay();
}

static void corner_gizmo(void) {
    plain();
    glViewport(0, 0, 60, 60);
    glClear(GL_DEPTH_BUFFER_BIT);
    GLuint program = use_usual();
    SEND(program, "projection", ortho(-1, 1, -1, 1, 1, 20));
    draw_cube(program, identity());
    glViewport(0, 0, WIDTH, HEIGHT);
}

static void full_screen_triangle(void) {
    GLuint no_arrays;
    clear();
    glGenVertexArrays(1, &no_arrays);
    glBindVertexArray(no_arrays);
    glDisable(GL_DEPTH_TEST);
    use("void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4 - 1, 0, 1); }", BLUE);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glEnable(GL_DEPTH_TEST);
    new_array(CUBE_BYTES, cube());
    draw_three(use_usual());
}

static void full_screen_quad_alone(void) {
    new_array(sizeof SQUARE, SQUARE);
    use(POSITION "void main() { gl_Position = vec4(position, 1); }", BLUE);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

static void off_screen(void) {
    plain();
    GLuint program = use_usual();
    draw_cube(program, moved(30, 0, 0));
    draw_cube(program, moved(-6, 5, 12));    /* behind the camera */
    draw_cube(program, moved(25, -20, -46)); /* beyond the far plane */
    draw_cube(program, times(moved(0, -1, 0), scaled(200, 0.1, 200)));
}

static void off_screen_with_own_camera(void) {
    plain();
    GLuint program = use(POSITION "uniform mat4 projection, modelView;"
                         "void main() { gl_Position = projection * modelView * vec4(position, 1); }", BLUE);
    SEND(program, "projection", perspective(70, (float)WIDTH / HEIGHT, 0.1, 5));
    SEND(program, "modelView", moved(0, -6, -2)); /* a lowered weapon */
    glDrawArrays(GL_TRIANGLES, 0, 36);
}

static void sign_from_behind(void) {
    glEnable(GL_CULL_FACE);
    plain();
    new_array(sizeof SQUARE, SQUARE);
    SEND(use_blue(), "model", times(moved(0, 2, 0), about_y(M_PI)));
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

static void transparent(void) {
    plain();
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    glDepthMask(GL_FALSE);
    draw_cube(use_usual(), moved(0, 2, 1));
    draw_cube(use_blue(), times(moved(0, 2, 0), scaled(3, 1, 0.5)));
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

static void aspect_in_model(void) {
    start();
    GLuint program = use_usual();
    SEND(program, "projection", perspective(50, 1, 0.5, 40));
    SEND(program, "view", moved(0, 0, -8));
    for (int i = 0; i < 3; i++) draw_cube(program, times(scaled((float)HEIGHT / WIDTH, 1, 1), place(i)));
}

static void second_light(void) {
    plain();
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    glDepthFunc(GL_EQUAL);
    draw_three(use_blue());
    glDepthFunc(GL_LESS);
    glDisable(GL_BLEND);
}

/* What cannot be followed to the end */

static void lone_product(void) {
    start();
    GLuint program = use(POSITION "uniform mat4 mvp; void main() { gl_Position = mvp * vec4(position, 1); }", ORANGE);
    for (int i = 0; i < 3; i++) {
        SEND(program, "mvp", times(lens(), times(camera(), times(place(i), scaled(1, 1 + i, 1)))));
        glDrawArrays(GL_TRIANGLES, 0, 36);
    }
}

static void left_handed_product(void) {
    start();
    GLuint program = use(POSITION "uniform mat4 mvp; void main() { gl_Position = mvp * vec4(position, 1); }", ORANGE);
    for (int i = 0; i < 3; i++) {
        SEND(program, "mvp", times(times(lens(), scaled(1, 1, -1)), times(moved(0, 0, 8), times(about_x(-0.4), place(i)))));
        glDrawArrays(GL_TRIANGLES, 0, 36);
    }
}

static void draw_skinned(void) {
    GLuint program = use_with_camera(POSITION CAMERA "uniform mat4 bones[2]; void main() { float weight = position.y + 0.5;"
                                     "gl_Position = projection * view * (bones[0] * weight + bones[1] * (1 - weight)) * vec4(position, 1); }");
    Mat bones[] = {moved(0.5, 2, 0), moved(0, 2, 0)};
    glUniformMatrix4fv(glGetUniformLocation(program, "bones"), 2, GL_FALSE, bones[0].m);
    glDrawArrays(GL_TRIANGLES, 0, 36);
}

static void skinned(void) {
    plain();
    draw_skinned();
}

static void skinned_alone(void) {
    start();
    draw_skinned();
}

static void tessellated(void) {
    start();
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, POSITION "void main() { gl_Position = vec4(position, 1); }");
    attach(program, GL_TESS_EVALUATION_SHADER, "layout(triangles) in;" CAMERA "void main() { gl_Position = projection * view *"
           "(mat3x4(gl_in[0].gl_Position, gl_in[1].gl_Position, gl_in[2].gl_Position) * gl_TessCoord); }");
    attach(program, GL_FRAGMENT_SHADER, ORANGE);
    glLinkProgram(program);
    glUseProgram(program);
    SEND(program, "projection", lens());
    SEND(program, "view", camera());
    glDrawArrays(GL_PATCHES, 0, 36);
}

static void storage_buffer(void) {
    start();
    use_with_camera(POSITION CAMERA "layout(std430, binding = 0) buffer Objects { mat4 models[]; };\n#define model models[gl_InstanceID]\n" PLACED);
    Mat models[] = {place(0), place(1), place(2)};
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, new_buffer(GL_SHADER_STORAGE_BUFFER, sizeof models, models));
    glDrawArraysInstanced(GL_TRIANGLES, 0, 36, 3);
}

static void computed_vertices(void) {
    clear();
    new_array(CUBE_BYTES, NULL);
    GLint vertices;
    glGetIntegerv(GL_ARRAY_BUFFER_BINDING, &vertices);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, vertices);
    GLuint program = glCreateProgram();
    attach(program, GL_COMPUTE_SHADER, "layout(local_size_x = 9) in; layout(std430) buffer Out { float numbers[]; };"
           "void main() { numbers[gl_LocalInvocationIndex] = gl_LocalInvocationIndex % 4 == 0 ? 1 : 0; }");
    glLinkProgram(program);
    glUseProgram(program);
    glDispatchCompute(1, 1, 1);
    glMemoryBarrier(GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT);
    draw_three(use_usual());
}

static void program_pipeline(void) {
    const char *vertex = "#version 450\nout gl_PerVertex { vec4 gl_Position; };" POSITION CAMERA "uniform mat4 model;" PLACED;
    GLuint pipeline, program = glCreateShaderProgramv(GL_VERTEX_SHADER, 1, &vertex);
    start();
    glGenProgramPipelines(1, &pipeline);
    glBindProgramPipeline(pipeline);
    glUseProgramStages(pipeline, GL_VERTEX_SHADER_BIT, program);
    glActiveShaderProgram(pipeline, program);
    SEND(program, "projection", lens());
    SEND(program, "view", camera());
    draw_three(program);
}

static void large_buffers(void) {
    for (int i = 0; i < 10 && frame == 1; i++) new_buffer(GL_ARRAY_BUFFER, 60 << 20, NULL);
    plain();
}

/* Mistakes. Each one's line is marked with its name. */

static void depth_left_off(void) {
    start();
    glDisable(GL_DEPTH_TEST); /* depth_left_off */
    draw_cube(use_usual(), moved(0, 0, 1));
    draw_cube(use_blue(), scaled(4, 4, 0.5));
}

static void near_zero_through_texture(void) {
    GLuint picture = new_target(WIDTH, HEIGHT, 1);
    start();
    GLuint program = use_usual();
    SEND(program, "projection", perspective(50, (float)WIDTH / HEIGHT, 0, 40)); /* near_zero_through_texture */
    draw_three(program);
    to_window();
    copy_texture(picture, identity());
}

static void viewport_left_by_shadow(void) {
    draw_shadow_map(ortho(-5, 5, -5, 5, 1, 20));
    glViewport(0, 0, 256, 256); /* viewport_left_by_shadow */
    plain();
}

static void camera_turned_away(void) {
    start();
    GLuint program = use_usual();
    SEND(program, "view", moved(0, 0, 8)); /* camera_turned_away */
    draw_three(program);
    draw_overlay();
}

static void small_viewport_in_texture(void) {
    GLuint picture = new_target(WIDTH, HEIGHT, 1);
    glViewport(0, 0, WIDTH / 2, HEIGHT / 2); /* small_viewport_in_texture */
    plain();
    to_window();
    copy_texture(picture, identity());
}

static void only_sky(void) {
    start();
    GLuint program = use_blue();
    glDepthMask(GL_FALSE);
    draw_cube(program, scaled(30, 30, 30));
    glDepthMask(GL_TRUE);
    program = use_usual();
    SEND(program, "view", moved(40, 0, -8)); /* only_sky */
    draw_three(program);
}

static void square_aspect(void) {
    start();
    GLuint program = use_usual();
    SEND(program, "projection", perspective(50, WIDTH / HEIGHT, 0.5, 40)); /* square_aspect */
    draw_three(program);
}

static void wound_backwards(void) {
    glEnable(GL_CULL_FACE);
    glFrontFace(GL_CW); /* wound_backwards */
    plain();
}

static void misspelt(void) {
    start();
    GLuint program = use(POSITION CAMERA "uniform mat4 model;" PLACED, ORANGE);
    SEND(program, "projektion", lens()); /* misspelt */
    SEND(program, "view", camera());
    draw_three(program);
}

static const Case CASES[] = {
    CASE(plain), CASE(mapped), CASE(persistently_mapped), CASE(copied_buffer), CASE(uniform_blocks), CASE(row_major_block),
    CASE(instanced_attribute), CASE(instanced_by_id), CASE(multi_draw), CASE(indirect),
    CASE(through_texture), CASE(through_blit), CASE(post_processed), CASE(stretched_texture), CASE(widget), CASE(drawn_once),
    CASE(drawn_over_texture), CASE(two_textures), CASE(copied_from_window), CASE(sun_shadow), CASE(spot_shadow_and_texture),
    CASE(spot_shadow_and_orthographic), CASE(skybox_last), CASE(skybox_first), CASE(skybox_around), CASE(overlay),
    CASE(corner_gizmo), CASE(full_screen_triangle), CASE(full_screen_quad_alone), CASE(off_screen),
    CASE(off_screen_with_own_camera), CASE(sign_from_behind), CASE(transparent), CASE(aspect_in_model), CASE(second_light),
    CASE(lone_product), CASE(left_handed_product),
    CASE(skinned), CASE(skinned_alone), CASE(tessellated),
    CASE(storage_buffer), CASE(computed_vertices), CASE(program_pipeline), CASE(large_buffers),
    CASE(depth_left_off), CASE(near_zero_through_texture), CASE(viewport_left_by_shadow), CASE(camera_turned_away), CASE(misspelt),
    CASE(small_viewport_in_texture), CASE(only_sky), CASE(square_aspect), CASE(wound_backwards),
};

int main(int count, char **arguments) { return run(arguments, CASES, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT); }
