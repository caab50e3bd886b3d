#include "sceneview.h"

static const char *vertexSource =
    "#version 330 core\n"
    "layout(location = 0) in vec3 position;\n"
    "uniform mat4 mvp;\n"
    "void main() { gl_Position = mvp * vec4(position, 1.0); }\n";

static const GLfloat corners[] = { -1, -1, 0,  1, -1, 0,  1, 1, 0,  -1, 1, 0 };
static const GLushort indices[] = { 0, 1, 2, 0, 2, 3 };

SceneView::SceneView(QWidget *parent) : QOpenGLWidget(parent), m_faces(QOpenGLBuffer::IndexBuffer)
{
    setFocusPolicy(Qt::StrongFocus);
    QTimer *timer = new QTimer(this);
    connect(timer, SIGNAL(timeout()), this, SLOT(advance()));
    timer->start(16);
}

void SceneView::setDistance(float distance)
{
    m_camera.translate(0, 0, -distance);
    emit distanceChanged(distance);
}

void SceneView::initializeGL()
{
    initializeOpenGLFunctions();
    glEnable(GL_DEPTH_TEST);
    m_program = new QOpenGLShaderProgram(this);
    m_program->addShaderFromSourceCode(QOpenGLShader::Vertex, vertexSource);
    m_program->addShaderFromSourceFile(QOpenGLShader::Fragment, ":/shaders/flat.frag");
    if (!m_program->link())
        qDebug() << m_program->log();

    m_vao.create();
    QOpenGLVertexArrayObject::Binder binder(&m_vao);
    m_vbo.create();
    m_vbo.bind();
    m_vbo.setUsagePattern(QOpenGLBuffer::StaticDraw);
    m_vbo.allocate(corners, sizeof(corners));
    m_faces.create();
    m_faces.bind();
    m_faces.allocate(indices, 6 * sizeof(GLushort));
    m_program->enableAttributeArray(0);
    m_program->setAttributeBuffer(0, GL_FLOAT, 0, 3, 3 * sizeof(GLfloat));

    m_camera.setToIdentity();
    m_camera.lookAt(QVector3D(0, 2, 6), QVector3D(0, 0, 0), QVector3D(0, 1, 0));
}

void SceneView::resizeGL(int w, int h)
{
    m_proj.setToIdentity();
    m_proj.perspective(45.0f, GLfloat(w) / h, 0.1f, 100.0f);
}

void SceneView::paintGL()
{
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    QMatrix4x4 model;
    model.rotate(m_rotation);
    m_program->bind();
    m_program->setUniformValue("mvp", this->m_proj * m_camera * model);
    m_program->setUniformValue("tint", QColor(Qt::red));
    m_vao.bind();
    glDrawElements(GL_TRIANGLES, 6, GL_UNSIGNED_SHORT, nullptr);
    m_vao.release();
    m_program->release();
}
